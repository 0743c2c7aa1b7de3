package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.PATIENCE;
import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;

/** An innocent client that publishes and consumes throughout a test. Closing it checks that it lost nothing. */
public final class Bystander implements AutoCloseable {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Client client;
    private final String queue;
    private final Confirms confirms;
    private final Inbox inbox;
    private int published;

    public Bystander(Broker broker) throws IOException, TimeoutException {
        client = new Client(broker);
        queue = client.queue();
        confirms = new Confirms(client.channel());
        inbox = Inbox.consumeNoAck(client.newChannel(), queue);
        publishNext();
        timer.scheduleWithFixedDelay(this::publishNext, 0, 10, MILLISECONDS);
    }

    /** Checks that a message published now gets through. */
    public void expectProgress() {
        int count = publishNext();
        eventually().until(() -> inbox.waiting() >= count && confirms.settled() >= count);
    }

    @Override
    public void close() throws InterruptedException {
        try (client) {
            timer.shutdown();
            assertThat(timer.awaitTermination(PATIENCE.toMillis(), MILLISECONDS))
                    .isTrue();
            inbox.expect(numbers(publishNext()));
            confirms.expectAllAcked();
        }
    }

    private synchronized int publishNext() {
        try {
            client.publish(queue, persistent(), Integer.toString(published));
            return ++published;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
