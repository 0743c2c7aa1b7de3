package io.warren.itests.cluster;

import static io.warren.itests.cluster.Policies.ALL;
import static io.warren.itests.cluster.Policies.exactly;
import static io.warren.itests.cluster.Policies.nodes;
import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Where a policy puts a queue's copies, and what setting, changing and clearing it does to a queue in use. */
class MirrorPolicyIT extends MirrorTest {
    @Test
    void clientsDoNotNoticeAPolicyComeChangeAndGo() throws Exception {
        String policy = newName();
        String flowing =
                channel(a).queueDeclare(policy, true, false, false, null).getQueue();
        var holders = new ArrayList<MixedBacklog.Holder>();
        var deep = new ArrayList<String>();
        for (MixedBacklog backlog : backlogsUnder(policy)) {
            holders.add(backlog.new Holder(channel(cluster.node(holders.size()))));
            deep.add(backlog.queue());
        }
        List<String> queues = Stream.concat(deep.stream(), Stream.of(flowing)).toList();
        List<Map.Entry<Runnable, Copies>> steps = List.of(
                Map.entry(() -> policies.set(b, policy, ALL), Copies.on(a).inSync(b, c)),
                Map.entry(
                        () -> policies.set(c, policy, nodes(a, c)), Copies.on(a).inSync(c)),
                Map.entry(
                        () -> policies.set(a, policy, exactly(3)), Copies.on(a).inSync(b, c)),
                Map.entry(() -> policies.clear(b, policy), Copies.on(a)),
                Map.entry(
                        () -> policies.set(c, policy, nodes(a, b)), Copies.on(a).inSync(b)));

        try (var load = new Workload()) {
            load.publish(cluster.nodes(), flowing);
            load.consume(cluster.nodes(), flowing);
            deep.forEach(queue -> load.publish(List.of(b), queue));
            load.awaitConfirms(cluster.nodes(), flowing);

            for (Map.Entry<Runnable, Copies> step : steps) {
                step.getKey().run();
                queues.forEach(queue -> step.getValue().await(a, queue));
                load.awaitConfirms(cluster.nodes(), flowing);
                for (MixedBacklog.Holder holder : holders) {
                    holder.advance();
                }
            }

            for (MixedBacklog.Holder holder : holders) {
                holder.finish();
            }
            deep.forEach(queue -> load.consume(List.of(c), queue));
            load.drainAndCheck(a);
            assertThat(load.interruptions()).isEmpty();
            assertThat(load.history().nacks()).isZero();
            assertThat(load.history().redeliveries()).isZero();
        }
    }

    @Test
    void aBacklogFromBeforeThePolicyOutlivesItsMasterAndThenThePolicy() throws Exception {
        String policy = newName();
        List<MixedBacklog> backlogs = backlogsUnder(policy);
        policies.set(a, policy, nodes(a, b));
        awaitAll(backlogs, Copies.on(a).inSync(b));

        a.kill();
        backlogs.forEach(backlog -> awaitSuccessor(backlog.queue()));
        a.start();
        awaitAll(backlogs, Copies.on(b).inSync(a));

        policies.clear(b, policy);
        for (MixedBacklog backlog : backlogs) {
            eventually().until(() -> !Status.queue(b, backlog.queue()).has("slave_nodes"));
            cluster.nodes().forEach(node -> Copies.on(b).await(node, backlog.queue()));
        }
        policies.set(b, policy, ALL);
        awaitAll(backlogs, Copies.on(b).inSync(a, c));

        for (MixedBacklog backlog : backlogs) {
            backlog.takeTheRest(channel(c));
            assertThat(takeAll(a, backlog.queue())).isEmpty();
        }
    }

    /** Under manual synchronisation, a mirror that was dropped and added again would stay behind. */
    @Test
    void aChangeKeepsTheMirrorsThatStillFit() throws Exception {
        for (Broker kept : List.of(b, c)) {
            Broker other = kept.equals(b) ? c : b;
            String queue = mirrored(nodes(a, kept), 1);
            publish(a, queue, "a");

            policies.set(a, queue, exactly(2).syncedManually());
            publish(a, queue, "b");
            policies.set(a, queue, ALL.syncedManually());
            Copies.on(a).inSync(kept).behind(other).await(a, queue);

            assertThat(takeAll(a, queue)).containsExactly("a", "b");
            Copies.on(a).inSync(b, c).await(a, queue);
        }
    }

    @Test
    void aNewQueuesMasterIsAmongTheListedNodes() throws Exception {
        Copies.on(c).inSync(b).await(a, declare(c, nodes(b, c)));
        Copies.on(b).await(a, declare(a, nodes(b)));
        for (String locator : List.of("client-local", "min-masters", "random")) {
            String queue = declare(a, nodes(b, c).with("queue-master-locator", locator));
            assertThat(Copies.awaitInSync(a, queue, 1))
                    .as(locator)
                    .isIn(Copies.on(b).inSync(c), Copies.on(c).inSync(b));
        }
        Copies.on(a).await(a, declare(a, nodes().with("ha-params", List.of("nobody@nowhere"))));
    }

    @Test
    void anExclusiveQueueStaysWithItsConnectionAndGetsNoMirrors() throws Exception {
        String policy = newName();
        String early = channel(a)
                .queueDeclare(policy + ".early", true, true, false, null)
                .getQueue();
        String shared =
                channel(a).queueDeclare(policy, true, false, false, null).getQueue();

        policies.set(a, policy, nodes(b, c));
        String late = channel(a)
                .queueDeclare(policy + ".late", true, true, false, null)
                .getQueue();

        Copies.awaitInSync(a, shared, 2);
        assertThat(List.of(early, late)).map(queue -> Copies.of(a, queue)).containsOnly(Copies.on(a));
    }

    @Test
    @Tag("large")
    void anUnlistedMasterStaysUntilItStopsAndDoesNotComeBack() throws Exception {
        String queue = mirrored(nodes(a, b), 1);
        publish(a, queue, "a");

        policies.set(a, queue, nodes(b, c));
        Copies.on(a).inSync(b, c).awaitLasting(a, queue);

        a.restart();
        Status.awaitWhole(cluster.nodes());
        Copies.on(b).inSync(c).awaitLasting(b, queue);
        assertThat(takeAll(a, queue)).containsExactly("a");
    }

    @Test
    @Tag("large")
    void aStoppedMirrorIsReplacedOnlyAfterItsTime() throws Exception {
        List<String> patient =
                List.of(mirroredOnB(exactly(2)), mirroredOnB(exactly(2).with("ha-replace-after", "never")));
        String hasty = mirroredOnB(exactly(2).with("ha-replace-after", 1_000));

        b.stop();

        Copies.on(a).inSync(c).await(a, hasty);
        for (String queue : patient) {
            publish(a, queue, "b");
            assertThat(Copies.of(a, queue).inSync()).isEmpty();
            assertThat(Copies.of(a, queue).behind()).doesNotContain(c.nodeName());
        }

        b.start();

        for (String queue : patient) {
            Copies.on(a).inSync(b).await(a, queue);
            assertThat(takeAll(b, queue)).containsExactly("a", "b");
        }
        Copies.on(a).inSync(c).awaitLasting(a, hasty);
    }

    private String mirroredOnB(Policies.Definition policy) throws Exception {
        String queue = mirrored(nodes(a, b), 1);
        policies.set(a, queue, policy);
        publish(a, queue, "a");
        return queue;
    }

    private List<MixedBacklog> backlogsUnder(String policy) throws Exception {
        var backlogs = new ArrayList<MixedBacklog>();
        for (MixedBacklog.Kind kind : MixedBacklog.Kind.values()) {
            backlogs.add(new MixedBacklog(confirming(a), policy + "." + kind, kind));
        }
        return backlogs;
    }

    private void awaitAll(List<MixedBacklog> backlogs, Copies copies) {
        backlogs.forEach(backlog -> copies.await(b, backlog.queue()));
    }
}
