package io.warren.itests.container;

import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.vmOption;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;

/** Boots the distribution, with the properties that its script would set. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class DistributionIT extends ContainerProbe {
    @Configuration
    public Option[] configuration() throws IOException {
        int port = freePort();
        Path data = newDataFolder();
        Path conf = Files.writeString(data.resolve("warren.conf"), listenerLines(port));
        return options(
                karaf(distribution(), port),
                vmOption("-Dwarren.node.name=exam@localhost"),
                vmOption("-Dwarren.data.dir=" + data),
                vmOption("-Dwarren.config.file=" + conf));
    }

    @Override
    List<String> expectedBundles() {
        return List.of(
                "amqp",
                "api",
                "auth.jaas",
                "core",
                "ctl",
                "formats",
                "http",
                "journal",
                "management",
                "metrics",
                "queue",
                "routing",
                "server",
                "spi",
                "tls");
    }
}
