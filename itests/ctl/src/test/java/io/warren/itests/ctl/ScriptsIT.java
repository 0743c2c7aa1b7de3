package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts rely on, and what they get wrong. */
class ScriptsIT extends CtlTest {
    @Test
    void anEmptyTargetIsNotTheDefault() throws Exception {
        ctl("add_vhost", unique);

        fails(64, "--url", "", "delete_vhost", unique);
        fails(64, "delete_vhost", unique, "--url");
        fails(64, "-n=", "delete_vhost", unique);
        fails(64, "list_queues", "-p", "");

        assertThat(ctl("-s", "list_vhosts")).contains(unique);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hash_password secret", "help", "version", "completion bash"})
    void whatNeedsNoNodeIsNotSentToOne(String line) throws Exception {
        ProcessBuilder command = broker.ctlCommand(line.split(" "));
        command.environment().put("WARREN_URL", url("guest:wrong"));

        assertThat(succeeds(command)).isNotEmpty();
    }

    @Test
    void slowClosingEndsWithItsCaller() throws Exception {
        ConnectionFactory factory = ownHost();
        factory.setAutomaticRecoveryEnabled(false);
        Semaphore closed = new Semaphore(0);
        for (int i = 0; i < 2; i++) {
            factory.newConnection().addShutdownListener(cause -> closed.release());
        }
        ProcessBuilder command =
                broker.ctlCommand("close_all_connections", "-p", unique, "--per-connection-delay", "1000", "bye");

        Process closing = command.start();
        assertThat(closed.tryAcquire(20, TimeUnit.SECONDS)).isTrue();
        closing.destroyForcibly().waitFor();

        assertThat(closed.tryAcquire(1500, TimeUnit.MILLISECONDS)).isFalse();
        ctl("delete_vhost", unique);
    }

    @Test
    void theChecksOfASingleNodePass() throws Exception {
        ctl("wait", "warren.pid");
        ctl("await_online_nodes", "1");
        ctl("node_health_check");
        ctl("check_if_node_is_quorum_critical");
        ctl("check_if_node_is_mirror_sync_critical");
        ctl("await_online_synchronized_mirror");
        assertThat(fails(69, "await_online_nodes", "2", "-t", "1")).contains("Only 1 of 2 nodes");
    }

    @Test
    void whatIsNotMeasuredIsBlank() throws Exception {
        try (Connection connection = ownHost().newConnection()) {
            connection.createChannel().queueDeclare("q", false, false, false, null);

            assertThat(ctl("-s", "list_queues", "-p", unique, "disk_reads", "name"))
                    .containsExactly("\tq");
            assertThat(ctl("-s", "list_connections", "recv_cnt", "vhost")).contains("\t" + unique);
        }
    }

    private String url(String login) {
        return "http://" + login + "@" + broker.managementUri().getAuthority();
    }
}
