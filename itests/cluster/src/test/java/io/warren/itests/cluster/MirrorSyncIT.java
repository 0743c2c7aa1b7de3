package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.nodes;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.load.Backlog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A new mirror is given a deep queue on request, and then serves all of it as the master. */
@Tag("large")
class MirrorSyncIT extends ClusterTest {
    private static final int MEGABYTES = Integer.getInteger("sync.megabytes", 300);
    private static final int BODY_BYTES = Integer.getInteger("sync.body", 4_000);
    private static final int HEAP_MEGABYTES = Integer.getInteger("sync.heap", 256);
    private static final int RATE = Integer.getInteger("sync.rate", 5_000);
    private static final int MEGABYTES_TO_CANCEL = 30;
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration BASELINE = Duration.ofSeconds(2);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void aBacklogLargerThanTheHeapIsCopiedWhilePublishingGoesOn() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN
                .cluster(3)
                .javaOpts("-Xmx" + HEAP_MEGABYTES + "m")
                .start());
        Status.awaitChanges(cluster.nodes());
        Broker master = cluster.node(0);
        Broker mirror = cluster.node(1);
        Backlog backlog = withAMirrorBehind(master, mirror, MEGABYTES);
        String queue = backlog.queues().get(0);

        int messages;
        try (var publisher = new TimedPublisher(backlog, RATE)) {
            Thread.sleep(WARM_UP.toMillis());
            publisher.lap();
            Thread.sleep(BASELINE.toMillis());
            String before = publisher.lap();
            act(master, queue, "sync");
            eventually()
                    .atMost(Duration.ofSeconds(60 + MEGABYTES / 5))
                    .until(() -> Copies.of(master, queue), Copies.on(master).inSync(mirror)::equals);
            String during = publisher.lap();
            Thread.sleep(BASELINE.toMillis());
            System.out.printf(
                    "Before the sync: %s%nWhile %,d MB were copied: %s%nAfter it: %s%n",
                    before, MEGABYTES, during, publisher.lap());
            messages = publisher.stop();
        }

        master.kill();
        eventually().until(() -> Copies.of(mirror, queue).master().equals(mirror.nodeName()));
        new Backlog(mirror, List.of(queue), messages, BODY_BYTES, true).drain();
    }

    @Test
    void aCancelledSyncStaysCancelledUntilItIsAskedForAgain() throws Exception {
        Cluster cluster = clusters.shared();
        Broker master = cluster.node(0);
        Broker mirror = cluster.node(1);
        Backlog backlog = withAMirrorBehind(master, mirror, MEGABYTES_TO_CANCEL);
        String queue = backlog.queues().get(0);

        // So slow that the copying cannot end before it is cancelled.
        cluster.network().route(master, mirror).delay(Duration.ofMillis(50));
        act(master, queue, "sync");
        awaitState(master, queue, "syncing");
        act(cluster.node(2), queue, "cancel_sync");
        cluster.network().heal();

        Copies.on(master).behind(mirror).awaitLasting(master, queue);
        assertThat(state(master, queue)).isNotEqualTo("syncing");

        act(cluster.node(2), queue, "sync");
        Copies.on(master).inSync(mirror).await(master, queue);
        Command.run(master.ctlCommand("move_queue_master", queue, mirror.nodeName()));
        Copies.on(mirror).inSync(master).await(mirror, queue);
        backlog.drain();
    }

    private Backlog withAMirrorBehind(Broker master, Broker mirror, int megabytes) throws Exception {
        String queue = declare(master, "classic");
        var backlog =
                new Backlog(master, List.of(queue), (int) (megabytes * 1_000_000L / BODY_BYTES), BODY_BYTES, true);
        backlog.fill();
        policies.set(master, queue, nodes(master, mirror).syncedManually().promotedOnlyWhenSynced());
        Copies.on(master).behind(mirror).await(master, queue);
        return backlog;
    }

    private static void act(Broker through, String queue, String action) {
        through.management()
                .post(Http.path("/api/queues/%s/%s/actions", "/", queue), Map.of("action", action))
                .ok();
    }

    private static void awaitState(Broker asked, String queue, String state) {
        eventually().until(() -> state(asked, queue), state::equals);
    }

    private static String state(Broker asked, String queue) {
        return Status.queue(asked, queue).path("state").asText();
    }
}
