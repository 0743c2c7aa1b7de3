package io.warren.itests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.load.Backlog;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

/** A durable backlog several times the heap survives a kill and a clean stop, and gives its disk space back. */
class BacklogIT {
    private static final int MESSAGES = Integer.getInteger("backlog.messages", 400_000);
    private static final String HEAP = System.getProperty("backlog.heap", "128m");

    /** An empty journal keeps the segment it writes and three spares, of about 64 MB each. One more is slack. */
    private static final long SPARE_MEGABYTES = 5 * 64;

    @RegisterExtension
    final Node node = new Node(HEAP);

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void fillsRestartsAndDrains() throws Throwable {
        Broker broker = node.broker();
        var backlog = new Backlog(node.broker(), List.of("backlog"), MESSAGES, 1024, true);
        backlog.declare();
        long emptyMegabytes = Usage.diskMegabytes(broker);
        System.out.printf("Backlog of %,d messages of 1 KB, with a heap of %s%n", MESSAGES, HEAP);

        report("fill", rateOf(backlog::fill));
        broker.kill();
        report("restart after kill -9", timeToRecover(backlog));
        assertThat(broker.stop()).as("exit code").isZero();
        report("restart after a clean stop", timeToRecover(backlog));
        report("drain", rateOf(backlog::drain));

        await().atMost(Node.PATIENCE)
                .untilAsserted(() -> assertThat(Usage.diskMegabytes(broker))
                        .as("megabytes on disk after the drain")
                        .isLessThanOrEqualTo(emptyMegabytes + SPARE_MEGABYTES));
        report("space given back", "");
    }

    /** From the launch until a client has seen that the queue holds everything. */
    private String timeToRecover(Backlog backlog) throws Throwable {
        return "%.2f s".formatted(secondsTo(() -> {
            node.broker().start();
            assertThat(backlog.ready()).as("messages after a restart").isEqualTo(MESSAGES);
        }));
    }

    private static String rateOf(Executable step) throws Throwable {
        return "%,.0f msg/s".formatted(MESSAGES / secondsTo(step));
    }

    private static double secondsTo(Executable step) throws Throwable {
        long began = System.nanoTime();
        step.execute();
        return (System.nanoTime() - began) / 1e9;
    }

    private void report(String step, String figure) throws IOException {
        System.out.printf(
                "  %-26s %14s   disk %,6d MB   peak resident %s%n",
                step, figure, Usage.diskMegabytes(node.broker()), Usage.peakResident(node.broker()));
    }
}
