package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReachingANodeIT extends CtlTest {
    @Test
    void aNodeIsAwaitedAndMissedOnceItHasCrashed() throws Exception {
        try (Broker own = BrokerKind.WARREN.builder().build()) {
            assertThat(fails(69, own.ctlCommand("status")))
                    .contains(own.dataDir().toString());
            Process waiting = own.ctlCommand("await_startup", "--timeout", "60").start();
            try {
                own.start();
                assertThat(waiting.waitFor()).isZero();
            } finally {
                waiting.destroy();
            }

            own.kill();
            assertThat(fails(69, own.ctlCommand("ping"))).contains("does not answer");
        }
    }

    @Test
    void helpVersionHashingAndCompletionNeedNoNode() throws Exception {
        assertThat(succeeds(elsewhere("help"))).anyMatch(line -> line.contains("set_policy"));
        assertThat(succeeds(elsewhere("--version"))).singleElement().asString().matches("\\d+\\.\\d+\\..*");

        String hash = succeeds(elsewhere("-q", "hash_password", "secret")).get(0);
        ctl("add_user", unique, hash, "--pre-hashed-password");
        ctl("authenticate_user", unique, "secret");

        ProcessBuilder bash = elsewhere();
        String script = """
                source <("$0" completion bash)
                COMP_LINE='warrenctl -n a@b list_queues messages_r' COMP_POINT=39 _warrenctl "$0" messages_r
                echo "${COMPREPLY[@]}"
                """;
        assertThat(succeeds(bash.command("bash", "-c", script, bash.command().get(0))))
                .containsExactly("messages_ready");
    }

    @Test
    void aNameFindsTheDefaultFolderAndMustMatch() throws Exception {
        String name = broker.nodeName().split("@")[0];
        Path link = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("warren")).resolve(name), broker.dataDir());
        ProcessBuilder byName = broker.ctlCommand("-n", broker.nodeName(), "-q", "ping");
        byName.environment().keySet().removeAll(List.of("WARREN_DATA_DIR", "WARREN_NODENAME"));
        byName.environment().put("XDG_DATA_HOME", folder.toString());

        assertThat(succeeds(byName)).containsExactly("Ping succeeded");
        Files.delete(link);
        assertThat(fails(69, "-n", "rabbit@other", "add_vhost", unique)).contains(broker.nodeName(), "rabbit@other");
        assertThat(ctl("-s", "list_vhosts")).doesNotContain(unique);
    }

    @Test
    void onlyTheOwnerHasTheTicketAndAWrongOneIsRefused() throws Exception {
        Path ticket = broker.dataDir().resolve("ctl.ticket");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(ticket)))
                .isEqualTo("rw-------");
        String[] fields = Files.readString(ticket).split(" ");
        Files.writeString(
                folder.resolve("ctl.ticket"), fields[0] + " " + "0".repeat(fields[1].length()) + " " + fields[2]);

        fails(69, elsewhere("add_vhost", unique));
        assertThat(ctl("-s", "list_vhosts")).doesNotContain(unique);
    }

    @Test
    void aNodeThatHangsIsToldNothingAndTimesOut() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName(Broker.HOST))) {
            Files.writeString(folder.resolve("ctl.ticket"), silent.getLocalPort() + " client node");

            assertThat(fails(75, elsewhere("--timeout", "1", "add_user", "alice", "secret")))
                    .contains("timed out");
            try (Socket call = silent.accept()) {
                assertThat(call.getInputStream()).hasContent("client");
            }
        }
    }

    /** A command whose data folder has no node. */
    private ProcessBuilder elsewhere(String... arguments) throws IOException {
        ProcessBuilder command = broker.ctlCommand(arguments);
        command.environment().put("WARREN_DATA_DIR", folder.toString());
        return command;
    }
}
