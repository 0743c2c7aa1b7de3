package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.session.Outcome;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueType;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackPressureTest extends BrokerFixture {
    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private volatile boolean stalled;

    @Test
    void aSlowLogHoldsBackItsOwnPublishersUntilItCommits() {
        declareQuickAndStalledQueues();

        int published = 0;
        while (client.admitsPublish()) {
            assertThat(published++).as("publishes admitted").isLessThan(100);
            client.run(on -> on.publish(TestClient.message("", "slow", 0, 100_000), false));
        }
        TestClient other = node.connect();
        assertThat(other.admitsPublish()).isTrue();
        assertThat(other.publish("", "quick")).isEqualTo(Outcome.ACCEPTED);
        assertThat(client.outcomes()).isEmpty();

        release.complete(null);
        assertThat(client.awaitOutcomes(published)).containsOnly(Outcome.ACCEPTED);
        assertThat(client.admitsPublish()).isTrue();
        assertThat(client.events).isEmpty();
    }

    @Test
    void confirmsAndCreditOvertakeAPublishThatIsStuck() {
        declareQuickAndStalledQueues();
        int toQuick = 40;

        client.run(on -> on.publish(TestClient.message("", "slow", 0, 4), false));
        IntStream.range(0, toQuick)
                .forEach(number ->
                        client.run(on -> on.publish(TestClient.message("", "quick", number, 100_000), false)));

        assertThat(client.awaitOutcomes(toQuick)).containsOnly(Outcome.ACCEPTED);
        client.run(on -> on.publish(TestClient.message("", "nowhere", 0, 4), false));
        assertThat(client.awaitOutcomes(toQuick + 1)).containsOnly(Outcome.ACCEPTED);
        assertThat(client.admitsPublish()).isTrue();
        assertThat(client.confirmedNumbers).doesNotContain(1L);

        release.complete(null);
        assertThat(client.awaitOutcomes(toQuick + 2)).containsOnly(Outcome.ACCEPTED);
        assertThat(client.confirmedNumbers).hasSize(toQuick + 2).endsWith(1L);
        assertThat(client.events).isEmpty();
    }

    private void declareQuickAndStalledQueues() {
        client.declareQueue("quick", QueueType.DEFAULT);
        node.plugins
                .logProviders()
                .add(
                        LogProvider.LOCAL,
                        Intercept.before(
                                LogProvider.class,
                                node.journal(),
                                "open",
                                arguments -> arguments[1] = stallable((Executor) arguments[1])));
        client.declareQueue("slow", QueueType.DEFAULT);
        stalled = true;
    }

    /** Passes tasks on in order, but none between the stall and the release. */
    private Executor stallable(Executor owner) {
        return new Executor() {
            private CompletableFuture<Void> last = release;

            @Override
            public synchronized void execute(Runnable task) {
                if (stalled) {
                    last = last.thenRun(() -> owner.execute(task));
                } else {
                    owner.execute(task);
                }
            }
        };
    }

    @Test
    void moreTurnsThanABusyShardsRingHoldsArriveInOrder() {
        int turns = 3000;
        node.plugins
                .queueTypes()
                .add(
                        "busy",
                        Intercept.around(
                                QueueType.class,
                                node.classic,
                                "open",
                                (arguments, open) -> Intercept.before(
                                        Queue.class, (Queue) open.get(), "publish", unused -> release.join())));
        client.declareQueue("q", "busy");
        try {
            IntStream.range(0, turns)
                    .forEach(number -> client.run(on -> on.publish(TestClient.message("", "q", number, 4), false)));
        } finally {
            release.complete(null);
        }

        assertThat(client.awaitOutcomes(turns)).containsOnly(Outcome.ACCEPTED);
        client.consume("q");
        assertThat(client.awaitDeliveries(turns))
                .isEqualTo(IntStream.range(0, turns).boxed().toList());
        assertThat(client.events).isEmpty();
    }

    @Test
    void aMemoryAlarmBlocksOnlyThoseWhoPublish() throws IOException {
        client.declareQueue("q", QueueType.DEFAULT);
        client.publish("", "q");
        restart(Map.of("vm_memory_high_watermark.absolute", 1));

        client.consume("q");
        assertThat(client.awaitDeliveries(1)).containsExactly(0);
        assertThat(client.events).isEmpty();
        assertThat(client.admitsPublish()).isFalse();
        assertThat(client.awaitEvents(1)).containsExactly("blocked: low on memory");
    }

    @Test
    void aDiskAlarmBlocksPublishers() throws IOException {
        restart(Map.of("disk_free_limit.absolute", Long.MAX_VALUE));

        assertThat(client.admitsPublish()).isFalse();
        assertThat(client.awaitEvents(1)).containsExactly("blocked: low on disk");
    }
}
