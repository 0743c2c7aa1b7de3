package io.warren.itests.container;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.ops4j.pax.exam.CoreOptions.composite;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.vmOption;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.editConfigurationFilePut;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.features;

import io.warren.api.session.Broker;
import io.warren.api.session.Login;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;

/** Installs the feature {@code warren} into Apache's own Karaf distribution. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class StockKarafIT extends ContainerProbe {
    @Configuration
    public Option[] configuration() throws IOException {
        int port = freePort();
        String version = System.getProperty("karaf.version");
        Path archive = Path.of(System.getProperty("local.repository"), "org/apache/karaf/apache-karaf")
                .resolve(version + "/apache-karaf-" + version + ".tar.gz");
        return options(
                karaf(archive, port),
                // What bin/karaf passes, and Pax Exam does not.
                vmOption("--add-reads=java.xml=java.logging"),
                vmOption("--add-exports=java.base/org.apache.karaf.specs.locator=java.xml,ALL-UNNAMED"),
                vmOption("--patch-module=java.base=lib/endorsed/org.apache.karaf.specs.locator-" + version + ".jar"),
                vmOption("--patch-module=java.xml=lib/endorsed/org.apache.karaf.specs.java.xml-" + version + ".jar"),
                editConfigurationFilePut(
                        "etc/io.warren.cfg", "data_dir", newDataFolder().toString()),
                editConfigurationFilePut("etc/io.warren.cfg", "auth_backends.1", "jaas"),
                editConfigurationFilePut("etc/users.properties", "jo", "secret,viewer"),
                composite(listeners(port).entrySet().stream()
                        .map(setting ->
                                editConfigurationFilePut("etc/io.warren.cfg", setting.getKey(), setting.getValue()))
                        .toArray(Option[]::new)),
                features(
                        "mvn:io.warren/warren-features/" + System.getProperty("warren.version") + "/xml/features",
                        "warren",
                        "warren-auth-jaas"));
    }

    @Test
    public void karafsRealmChecksLogins() throws Exception {
        Broker broker = context.getService(context.getServiceReference(Broker.class));
        InetAddress client = InetAddress.getLoopbackAddress();

        Login login = broker.authenticate("jo", "secret", client)
                .toCompletableFuture()
                .get();

        assertEquals("jo", login.user());
        assertThrows(
                ExecutionException.class,
                broker.authenticate("jo", "wrong", client).toCompletableFuture()::get);
    }

    @Override
    List<String> bundlesBesideTheFeature() {
        return List.of();
    }
}
