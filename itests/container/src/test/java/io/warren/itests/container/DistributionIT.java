package io.warren.itests.container;

import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.vmOption;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.editConfigurationFilePut;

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
                featuresServiceLast(),
                vmOption("-Dwarren.node.name=exam@localhost"),
                vmOption("-Dwarren.data.dir=" + data),
                vmOption("-Dwarren.config.file=" + conf));
    }

    @Override
    List<String> bundlesBesideTheFeature() {
        return List.of("server");
    }

    /**
     * Pax Exam comes as a boot feature, of which a node has none. The features service deploys it on a thread of its
     * own, and for a moment empties the region by which its hooks filter packages and services. A bundle that resolves
     * or starts just then finds nothing, so the service must not start before the last of Warren's bundles has.
     */
    private static Option featuresServiceLast() {
        return editConfigurationFilePut(
                "etc/startup.properties",
                "mvn:org.apache.karaf.features/org.apache.karaf.features.core/" + System.getProperty("karaf.version"),
                "99");
    }
}
