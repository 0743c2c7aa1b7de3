package io.warren.itests.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code bin/warren-server} promises an operator. Every path here has a space in it. */
class LauncherIT {
    private final List<Node> nodes = new ArrayList<>();

    @TempDir
    Path folder;

    private Path home;

    @BeforeEach
    void unpack() throws IOException {
        home = Files.createDirectory(folder.resolve("warren home"));
        String archive = ContainerProbe.distribution().toString();
        Command.run(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString()));
    }

    @AfterEach
    void killNodes() {
        nodes.forEach(Node::close);
    }

    @Test
    void twoNodesRunFromOneCopyAndLeaveItUnwritten() throws Exception {
        Map<Path, FileTime> before = modificationTimes(home);
        Path link = Files.createSymbolicLink(folder.resolve("a link"), Path.of("warren home/bin/warren-server"));

        Node first = start(script(), "first node", "", Map.of("WARREN_NODENAME", "one@here"));
        Node second = start(link, "second node", "", Map.of("WARREN_NODENAME", "two"));

        assertThat(first.ready().out()).contains("one@here", ":" + first.port());
        assertThat(second.ready().out()).contains("two@", ":" + second.port());
        for (Node node : List.of(first, second)) {
            node.connect().close();
            assertThat(node.stop("TERM")).isZero();
            assertThat(node.err()).isEmpty();
            assertThat(node.log()).contains(" INFO ").doesNotContain(" ERROR ");
        }
        assertThat(modificationTimes(home)).isEqualTo(before);
    }

    @Test
    void aSignalClosesConnectionsInGoodOrder() throws Exception {
        Node node = start("").ready();
        Connection connection = node.connect();

        assertThat(node.stop("TERM")).isZero();

        Node.until(() -> !connection.isOpen());
        ShutdownSignalException reason = connection.getCloseReason();
        assertThat(reason).hasMessageContaining("reply-code=320");
    }

    @Test
    void aSignalDuringBootStopsCleanly() throws Exception {
        Node node = start("");
        Node.until(() -> Files.exists(node.data().resolve("karaf-scratch/data/cache/bundle20")));

        assertThat(node.stop("TERM")).isZero();
        assertThat(node.err()).isEmpty();
    }

    @Test
    void aSecondProcessOnTheSameDataFolderIsRefused() throws Exception {
        Node first = start("").ready();

        assertThat(start("").failure()).contains("the data is in use by process " + first.pid());

        first.connect().close();
        assertThat(first.stop("TERM")).isZero();
    }

    @Test
    void aKillDuringBootNeverBreaksTheNextStart() throws Exception {
        for (String milestone : List.of("karaf-scratch/data/cache/bundle5", "log/warren.log", "journal")) {
            Node node = start("");
            Node.until(() -> Files.exists(node.data().resolve(milestone)));
            node.close();
        }
        start("").ready().connect().close();
    }

    @Test
    void aChangedDistributionTakesEffectAndABrokenBundleFailsTheStart() throws Exception {
        start("").ready().stop("TERM");
        Plugin.writeJar(shippedJar("routing"), "no.such.library");

        assertThat(start("").failure()).contains("warren-routing", "did not start", "no.such.library");
    }

    @Test
    void aNodeThatCanNeverBecomeReadySaysWhatItLacks() throws Exception {
        Plugin.writeJar(shippedJar("journal"), Plugin.IMPORTS);

        assertThat(start("").failure()).contains("no listener was opened", "lacks io.warren.spi.storage.");
    }

    @Test
    void aBadConfigurationIsRefusedEvenAfterAGoodRun() throws Exception {
        start("").ready().stop("TERM");

        assertThat(start("heartbeat = soon\nframe_mx = 1").failure())
                .contains("my warren.conf:6: heartbeat: expected", "my warren.conf:7: frame_mx: unknown key");
    }

    @Test
    void aTakenPortFailsTheStart() throws Exception {
        Node first = start("").ready();

        Node second = start(script(), "other", "listeners.tcp.default = 127.0.0.1:" + first.port(), Map.of());

        assertThat(second.failure()).contains(String.valueOf(first.port()));
    }

    @Test
    void thePasswordArrivesAsWrittenAndIsStoredNowhere() throws Exception {
        String password = "s3cret#$[env:HOME]${karaf.home}";
        Node node = start(script(), "node", "default_user = ops\ndefault_pass = $(PASS)", Map.of("PASS", password));

        node.ready().connect("ops", password).close();
        node.stop("TERM");

        for (Path file : modificationTimes(node.data()).keySet()) {
            if (Files.isRegularFile(file)) {
                assertThat(Files.readString(file, ISO_8859_1).contains("s3cret"))
                        .as("%s", file)
                        .isFalse();
            }
        }
    }

    @Test
    void javaOptsReplaceTheCollectorAndTheLogCanGoToTheConsole() throws Exception {
        String conf = "log.file = false\nlog.console = true\nhipe_compile = true";
        Node node = start(script(), "node", conf, Map.of("JAVA_OPTS", "-XX:+UseSerialGC -Xlog:gc"));

        assertThat(node.ready().out()).contains("Using Serial", " INFO ", "hipe_compile: passed over");
        assertThat(node.data().resolve("log")).doesNotExist();
    }

    @Test
    void pluginsComeAndGoWithoutHarmingTheNodeOrForgingLogLines() throws Exception {
        Path deploy = Files.createDirectories(folder.resolve("node/the data/deploy"));
        Plugin.writeJar(deploy.resolve("broken.jar"), "no.such.library");
        Node node = start("").ready();

        Plugin.writeJar(deploy.resolve("plugin.jar"), Plugin.IMPORTS);
        Node.until(() -> node.log().contains("plugin started"));
        Files.delete(deploy.resolve("plugin.jar"));
        Node.until(() -> node.log().contains("plugin stopped"));

        node.connect().close();
        assertThat(node.log())
                .contains(Plugin.FORGED, "${java:version}", "java.io.IOException", "no.such.library")
                .doesNotContain("\u001b")
                .doesNotContainPattern("(?m)^2030");
    }

    private Node start(String conf) throws IOException {
        return start(script(), "node", conf, Map.of());
    }

    private Node start(Path script, String name, String conf, Map<String, String> environment) throws IOException {
        Node node = new Node(script, folder.resolve(name), conf, environment);
        nodes.add(node);
        return node;
    }

    private Path script() {
        return home.resolve("bin/warren-server");
    }

    private Path shippedJar(String bundle) {
        String version = System.getProperty("warren.version");
        return home.resolve("system/io/warren/warren-%s/%s/warren-%1$s-%2$s.jar".formatted(bundle, version));
    }

    private static Map<Path, FileTime> modificationTimes(Path root) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                times.put(path, Files.getLastModifiedTime(path));
            }
        }
        return times;
    }
}
