package io.warren.itests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.itests.harness.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node on its default addresses in one network namespace, and a client in another. */
@Tag("namespaces")
class LoopbackUsersIT {
    private static final String NODE = "192.0.2.1";
    private static final String CLIENT = "192.0.2.2";

    @TempDir
    Path folder;

    private Namespace near;
    private Namespace far;
    private Process node;

    @BeforeEach
    void layCable() throws IOException {
        near = new Namespace();
        far = new Namespace();
        near.connect(NODE, far, CLIENT);
    }

    @AfterEach
    void stop() {
        if (node != null) {
            node.destroyForcibly().onExit().join();
        }
        near.close();
        far.close();
    }

    @Test
    void guestIsAdmittedFromLoopbackOnly() throws Exception {
        start("");

        assertThat(logInAsGuest(near, "127.0.0.1")).isEqualTo("open 200");
        assertThat(logInAsGuest(near, NODE)).isEqualTo("refused 401");
        assertThat(logInAsGuest(far, NODE)).isEqualTo("refused 401");
    }

    @Test
    void theSettingsCanReleaseGuest() throws Exception {
        start("loopback_users.guest = false");

        assertThat(logInAsGuest(far, NODE)).isEqualTo("open 200");
    }

    private void start(String settings) throws IOException {
        String archive = System.getProperty("warren.distribution");
        Command.run(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", folder.toString()));
        Path output = folder.resolve("output");
        ProcessBuilder server = near.command(folder.resolve("bin/warren-server").toString());
        server.environment().put("WARREN_DATA_DIR", folder.resolve("node").toString());
        server.environment()
                .put(
                        "WARREN_CONFIG_FILE",
                        Files.writeString(folder.resolve("warren.conf"), settings)
                                .toString());
        node = server.redirectErrorStream(true).redirectOutput(output.toFile()).start();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(output).content().contains("is ready"));
    }

    private String logInAsGuest(Namespace from, String host) throws Exception {
        Path script = Path.of(getClass().getResource("/log_in.py").toURI());
        return Command.run(from.command("/usr/bin/python3", script.toString(), host, "guest", "guest"))
                .strip();
    }
}
