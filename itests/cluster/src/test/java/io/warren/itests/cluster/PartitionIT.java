package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.ALL;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.Route;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Who serves while links are cut, and which strategies a cluster accepts. */
class PartitionIT extends MirrorTest {
    @Test
    void byDefaultANodeThatIsCutOffPausesAndComesBackByItself() throws Exception {
        String queue = mirrored(ALL, 2);
        publish(a, queue, "before");
        Channel stranded = channel(a);

        long cut = System.nanoTime();
        cluster.network().isolate(a, Route::silence);
        publish(b, queue, "during");
        System.out.printf("The majority confirmed again %.1f s after a silent cut%n", secondsSince(cut));
        Status.awaitPaused(List.of(a));
        eventually().until(() -> !stranded.isOpen());
        assertThat(stranded.getCloseReason()).hasMessageContaining("reply-code=320");

        long healed = System.nanoTime();
        cluster.network().heal();
        Status.awaitServing(List.of(a));
        publish(a, queue, "after");
        System.out.printf("The node that was cut off confirmed again %.1f s after the heal%n", secondsSince(healed));
        assertThat(takeAll(a, queue)).containsExactly("before", "during", "after");
        assertThat(a.management().get("/api/partition-history").ok().body()).contains("pause_minority");
    }

    @Test
    void settingsThatCannotWorkAreRefused() {
        assertRefused(Strategy.staticQuorum(1), "lets two sides of 3 members survive");
        assertRefused(Strategy.keepReferee(a).with("referee", "nobody@nowhere"), "nobody@nowhere");
        assertRefused(Strategy.KEEP_MAJORITY.with("stable_after", "soon"), "stable_after");
        assertRefused(new Strategy("keep-everyone", Map.of()), "keep-everyone");

        Strategies.awaitActive(cluster, Strategy.PAUSE_MINORITY.name());
    }

    @Test
    @Tag("large")
    void withOneLinkCutTheLargestWholeGroupServes() throws Exception {
        strategies.use(cluster, Strategy.PAUSE_MINORITY);
        String queue = mirrored(ALL, 2);

        cluster.network().between(a, b, Route::cut);
        List<String> running = eventually().until(() -> Status.running(c), names -> names.size() == 2);
        assertThat(running).contains(c.nodeName());
        Broker kept = running.contains(a.nodeName()) ? a : b;
        Status.awaitPaused(List.of(kept.equals(a) ? b : a));
        publish(kept, queue, "one");
        publish(c, queue, "two");

        cluster.network().heal();
        Status.awaitServing(cluster.nodes());
        Copies.awaitInSync(c, queue, 2);
        assertThat(takeAll(c, queue)).containsExactly("one", "two");
    }

    private void assertRefused(Strategy strategy, String reason) {
        Http.Response answer = Strategies.propose(b, strategy);
        assertThat(answer.body()).contains(reason);
        assertThat(answer.status()).as(answer.body()).isEqualTo(400);
    }

    private static double secondsSince(long began) {
        return (System.nanoTime() - began) / 1e9;
    }
}
