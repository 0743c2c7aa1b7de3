package io.warren.itests.container;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.ops4j.pax.exam.CoreOptions.composite;
import static org.ops4j.pax.exam.CoreOptions.systemProperty;
import static org.ops4j.pax.exam.CoreOptions.vmOption;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.configureConsole;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.doNotModifyLogConfiguration;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.editConfigurationFilePut;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.karafDistributionConfiguration;

import io.warren.itests.harness.FreePorts;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.junit.Before;
import org.junit.Test;
import org.ops4j.pax.exam.Option;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** What must hold inside any Karaf that runs Warren. The tests run in the container, which offers JUnit 4 alone. */
public abstract class ContainerProbe {
    private static final String PORT = "probe.amqp.port";
    private static final int PATIENCE_SECONDS = 60;

    /** The last parts of the bundles' names. */
    private static final List<String> BUNDLES = List.of(
            "amqp",
            "api",
            "auth.jaas",
            "core",
            "cluster",
            "ctl",
            "curator",
            "formats",
            "http",
            "journal",
            "management",
            "metrics",
            "queue",
            "quorum",
            "mirroring",
            "partition.pause.minority",
            "resolver",
            "routing",
            "spi",
            "tls",
            "transport");

    /** Only a clustered node has this service. */
    private static final String CLUSTER = "io.warren.spi.cluster.Cluster";

    @Inject
    BundleContext context;

    @Inject
    ServiceComponentRuntime components;

    /** An offline Karaf from the archive. It finds Pax Exam in the local repository, and Warren in the distribution. */
    static Option karaf(Path archive, int amqpPort) {
        Path warrenRepository = distribution().resolveSibling("assembly/system");
        Path localRepository = Path.of(System.getProperty("local.repository"));
        return composite(
                karafDistributionConfiguration()
                        .frameworkUrl(archive.toUri().toString())
                        .karafVersion(System.getProperty("karaf.version"))
                        .unpackDirectory(new File("target/exam"))
                        .useDeployFolder(false),
                editConfigurationFilePut(
                        "etc/org.ops4j.pax.url.mvn.cfg",
                        "org.ops4j.pax.url.mvn.repositories",
                        warrenRepository.toUri() + "@id=warren@snapshots, " + localRepository.toUri() + "@id=local"),
                editConfigurationFilePut(
                        "etc/org.ops4j.pax.url.mvn.cfg",
                        "org.ops4j.pax.url.mvn.localRepository",
                        "${karaf.data.uri}repository"),
                configureConsole().ignoreLocalConsole().ignoreRemoteShell(),
                doNotModifyLogConfiguration(),
                vmOption("--add-opens=java.base/java.net=ALL-UNNAMED"),
                vmOption("--add-opens=java.base/java.security=ALL-UNNAMED"),
                systemProperty(PORT).value(String.valueOf(amqpPort)));
    }

    static Path distribution() {
        return Path.of(System.getProperty("warren.distribution"));
    }

    static Path newDataFolder() throws IOException {
        return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "data-");
    }

    static int freePort() throws IOException {
        return FreePorts.next();
    }

    /** Settings for every listener of a node, on loopback and off the default ports. */
    static Map<String, String> listeners(int amqpPort) throws IOException {
        return Map.of(
                "listeners.tcp.default",
                "127.0.0.1:" + amqpPort,
                "management.tcp.ip",
                "127.0.0.1",
                "management.tcp.port",
                String.valueOf(FreePorts.next()),
                "prometheus.tcp.ip",
                "127.0.0.1",
                "prometheus.tcp.port",
                String.valueOf(FreePorts.next()));
    }

    /** The same settings, as the five lines that begin a configuration file. */
    static String listenerLines(int amqpPort) throws IOException {
        return listeners(amqpPort).entrySet().stream()
                .map(setting -> setting.getKey() + " = " + setting.getValue() + "\n")
                .collect(Collectors.joining());
    }

    /** The port opens last, and Pax Exam does not wait for it. */
    @Before
    public void awaitPort() throws Exception {
        Instant deadline = Instant.now().plusSeconds(PATIENCE_SECONDS);
        while (true) {
            try {
                connect().close();
                return;
            } catch (ConnectException closed) {
                assertTrue("The AMQP port never opened", Instant.now().isBefore(deadline));
                Thread.sleep(50);
            }
        }
    }

    @Test
    public void everyBundleIsActive() {
        List<String> active = Arrays.stream(warrenBundles())
                .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                .map(bundle -> bundle.getSymbolicName().substring("io.warren.".length()))
                .sorted()
                .collect(Collectors.toList());
        List<String> expected = Stream.concat(BUNDLES.stream(), bundlesBesideTheFeature().stream())
                .sorted()
                .collect(Collectors.toList());

        assertEquals(expected, active);
    }

    @Test
    public void everyComponentIsActive() {
        var descriptions = components.getComponentDescriptionDTOs(warrenBundles());

        assertTrue(descriptions.size() > 3);
        for (ComponentDescriptionDTO description : descriptions) {
            if (isForClusteredNodes(description)) {
                continue;
            }
            List<Integer> states = components.getComponentConfigurationDTOs(description).stream()
                    .map(component -> component.state)
                    .collect(Collectors.toList());
            assertEquals(description.name, List.of(ComponentConfigurationDTO.ACTIVE), states);
        }
    }

    @Test
    public void amqpAnswersWithConnectionStart() throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(new byte[] {'A', 'M', 'Q', 'P', 0, 0, 9, 1});
            DataInputStream frame = new DataInputStream(socket.getInputStream());

            assertArrayEquals("a method frame on channel 0", new byte[] {1, 0, 0}, frame.readNBytes(3));
            frame.skipNBytes(Integer.BYTES);
            assertArrayEquals("connection.start for 0-9", new byte[] {0, 10, 0, 10, 0, 9}, frame.readNBytes(6));
        }
    }

    abstract List<String> bundlesBesideTheFeature();

    private static boolean isForClusteredNodes(ComponentDescriptionDTO description) {
        return description.bundle.symbolicName.equals("io.warren.curator")
                || Arrays.stream(description.references)
                        .anyMatch(need -> need.interfaceName.equals(CLUSTER) && need.cardinality.startsWith("1"));
    }

    private Bundle[] warrenBundles() {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getSymbolicName().startsWith("io.warren."))
                .toArray(Bundle[]::new);
    }

    private static Socket connect() throws IOException {
        Socket socket = new Socket("127.0.0.1", Integer.getInteger(PORT));
        socket.setSoTimeout(PATIENCE_SECONDS * 1000);
        return socket;
    }
}
