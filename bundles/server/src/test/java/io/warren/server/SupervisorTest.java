package io.warren.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class SupervisorTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CountingHost host = new CountingHost();
    private final Supervisor supervisor =
            new Supervisor("a@b", new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), host);

    @Test
    void announcesTheListeners() {
        supervisor.listening("AMQP", List.of(new InetSocketAddress(1), new InetSocketAddress("127.0.0.1", 2)));

        assertThat(out.toString(UTF_8).lines())
                .containsExactly("Warren node a@b is ready: AMQP on port 1, 127.0.0.1:2");
        assertThat(supervisor.starting()).isFalse();
        assertThat(host.exits).isZero();
    }

    @Test
    void showsTheFirstFailureAndIsNeverReadyAfterIt() {
        supervisor.failed("the disk is full", new IOException());
        supervisor.failed("the journal is gone", new IOException());
        supervisor.listening("AMQP", List.of(new InetSocketAddress(1)));

        assertThat(err.toString(UTF_8).lines()).containsExactly("Warren node a@b cannot start: the disk is full");
        assertThat(out.size()).isZero();
        assertThat(host.exits).isOne();
    }

    @Test
    void aFailureEndsARunningNodeToo() {
        supervisor.listening("AMQP", List.of());
        supervisor.failed("a sync failed", new IOException());

        assertThat(err.toString(UTF_8).lines()).containsExactly("Warren node a@b failed: a sync failed");
        assertThat(host.exits).isOne();
    }

    private static final class CountingHost implements Host {
        private int exits;

        @Override
        public boolean ending() {
            return exits > 0;
        }

        @Override
        public void exitWithFailure() {
            exits++;
        }
    }
}
