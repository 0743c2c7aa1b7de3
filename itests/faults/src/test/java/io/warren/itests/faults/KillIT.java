package io.warren.itests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.load.HistoryChecker;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Kills the broker under confirmed load, round after round on one data folder, and checks the clients' history. */
class KillIT {
    private static final int ROUNDS = Integer.getInteger("kill.rounds", 3);
    private static final long SEED = Long.getLong("kill.seed", 1);

    private static final List<Integer> CONFIRM_WINDOWS = List.of(1, 20, 200, 200);
    private static final int MOST_BYTES_PER_ROUND = 128 << 20;
    private static final int MOST_HELD = 50;
    private static final int START_UP_KILL_EVERY = 8;

    @RegisterExtension
    final Node node = new Node("512m");

    private final Random random = new Random(SEED);
    private final HistoryChecker checker = new HistoryChecker();
    private Duration lastStart = Duration.ZERO;

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void noConfirmedMessageIsLost() throws Exception {
        Traffic.declareQueues(node);
        for (int round = 1; round <= ROUNDS; round++) {
            loadAndKill(round);
            assertThat(checker.violations())
                    .as("round %d of seed %d", round, SEED)
                    .isEmpty();
            // The first restart is left whole, to learn how long one takes.
            if (round % START_UP_KILL_EVERY == 2) {
                killWhileStarting();
            }
            start();
        }
        drain();
        System.out.printf("%d rounds of seed %d: %s%n", ROUNDS, SEED, checker.summary());

        node.broker().restart();
        assertThat(node.ready(Traffic.QUEUES))
                .as("settled messages that came back after a clean stop")
                .isZero();
    }

    private void loadAndKill(int round) throws Exception {
        var traffic = new Traffic(node, checker);
        for (String queue : Traffic.QUEUES) {
            // A queue that goes without a consumer carries its backlog into the next round.
            if (random.nextInt(4) > 0) {
                traffic.addConsumer(queue, queue.equals(Traffic.REJECTING), random.nextInt(MOST_HELD));
            }
        }
        for (int publisher = 0; publisher < CONFIRM_WINDOWS.size(); publisher++) {
            traffic.addPublisher("p" + publisher, round, CONFIRM_WINDOWS.get(publisher), random.nextLong());
        }
        int bytes = 1 + random.nextInt(MOST_BYTES_PER_ROUND);
        traffic.killAfter(bytes);
        System.out.printf(
                "Round %d: killed after %d MB, with %d MB on disk; so far %s%n",
                round, bytes >> 20, Usage.diskMegabytes(node.broker()), checker.summary());
    }

    /** Aims at the second half of the start, where recovery runs. */
    private void killWhileStarting() throws InterruptedException {
        Broker broker = node.broker();
        long millis = (long) (lastStart.toMillis() * random.nextDouble(0.5, 1));
        CompletableFuture<Void> starting = CompletableFuture.runAsync(broker::start);
        await().pollInterval(Duration.ofMillis(1)).until(() -> broker.isRunning() || starting.isDone());
        Thread.sleep(millis);
        assertThat(broker.isRunning()).as("alive %d ms into its start", millis).isTrue();
        broker.kill();
        boolean early = starting.handle((ready, killed) -> killed != null).join();
        System.out.printf("  killed again after %d ms, %s it was ready%n", millis, early ? "before" : "once");
    }

    private void start() {
        long began = System.nanoTime();
        node.broker().start();
        lastStart = Duration.ofNanos(System.nanoTime() - began);
    }

    /** Unconfirmed messages and repeats may still be on their way when the last confirmed one is in, hence the loop. */
    private void drain() throws Exception {
        do {
            var traffic = new Traffic(node, checker);
            for (String queue : Traffic.QUEUES) {
                traffic.addConsumer(queue, false, 0);
            }
            await().atMost(Node.PATIENCE).untilAsserted(() -> {
                assertThat(node.ready(Traffic.QUEUES)).as("messages left").isZero();
                assertThat(checker.losses()).as("seed %d", SEED).isEmpty();
            });
            traffic.closeConsumers();
            assertThat(checker.violations()).as("final drain of seed %d", SEED).isEmpty();
        } while (node.ready(Traffic.QUEUES) > 0);
    }
}
