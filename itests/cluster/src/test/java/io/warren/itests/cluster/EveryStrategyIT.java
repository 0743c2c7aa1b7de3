package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Under each strategy one node is split from the rest, with publishers and consumers of every kind of queue on both sides. The
 * right side serves, and after the heal no confirmed message is missing and every repeat is marked.
 */
class EveryStrategyIT extends ClusterTest {
    private static final Pattern COORDINATOR = Pattern.compile("Coordinator: (\\S+@\\S+)");

    private enum Serves {
        THE_ONE,
        THE_REST,
        BOTH,
        NEITHER
    }

    /** The one that is split off is always the oldest node. */
    private enum Case {
        IGNORE(one -> Strategy.IGNORE, Serves.BOTH),
        PAUSE_MINORITY(one -> Strategy.PAUSE_MINORITY, Serves.THE_REST),
        PAUSE_IF_ALL_DOWN(Strategy::pauseIfAllDown, Serves.THE_ONE),
        AUTOHEAL(one -> Strategy.AUTOHEAL, Serves.BOTH),
        STATIC_QUORUM(one -> Strategy.staticQuorum(2), Serves.THE_REST),
        KEEP_MAJORITY(one -> Strategy.KEEP_MAJORITY, Serves.THE_REST),
        KEEP_OLDEST(one -> Strategy.KEEP_OLDEST, Serves.THE_ONE),
        KEEP_REFEREE(Strategy::keepReferee, Serves.THE_ONE),
        DOWN_ALL(one -> Strategy.DOWN_ALL, Serves.NEITHER),
        LEASE_MAJORITY(one -> Strategy.LEASE_MAJORITY, Serves.THE_REST);

        @SuppressWarnings("ImmutableEnumChecker") // None has any state.
        private final Function<Broker, Strategy> strategy;

        private final Serves serves;

        Case(Function<Broker, Strategy> strategy, Serves serves) {
            this.strategy = strategy;
            this.serves = serves;
        }
    }

    @Tag("large")
    @ParameterizedTest
    @EnumSource
    void onThreeNodes(Case each) throws Exception {
        Cluster cluster = clusters.shared();
        Broker oldest = oldest(cluster);
        splitHealAndDrain(cluster, oldest, each.strategy.apply(oldest), each.serves);
    }

    /** The oldest of two is ZooKeeper's only voter, so the younger one has to serve without it. */
    @Tag("large")
    @Test
    void onTwoNodes() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN.cluster(2).withFaults().start());
        Status.awaitWhole(cluster.nodes());
        Broker oldest = oldest(cluster);
        Broker younger = cluster.without(oldest).get(0);

        splitHealAndDrain(cluster, oldest, Strategy.KEEP_OLDEST.with("down_if_alone", true), Serves.THE_ONE);
        splitHealAndDrain(cluster, oldest, Strategy.keepReferee(younger), Serves.THE_REST);
        splitHealAndDrain(cluster, oldest, Strategy.AUTOHEAL, Serves.BOTH);
    }

    private void splitHealAndDrain(Cluster cluster, Broker one, Strategy strategy, Serves serves) throws Exception {
        strategies.use(cluster, strategy);
        List<Broker> rest = cluster.without(one);
        List<Broker> sides = List.of(one, rest.get(0));
        List<Broker> serving = switch (serves) {
            case THE_ONE -> List.of(one);
            case THE_REST -> rest;
            case BOTH -> cluster.nodes();
            case NEITHER -> List.of();
        };
        List<String> mirrored = List.of(mirrored(cluster, one), mirrored(cluster, rest.get(0)));
        String quorum = declare(one, "quorum");
        List<String> queues = List.of(mirrored.get(0), mirrored.get(1), quorum, declare(one, "classic"));
        Status.awaitReplicas(quorum, cluster.nodes());

        try (var load = new Workload()) {
            for (String queue : queues) {
                load.publish(sides, queue);
                load.consume(sides, queue);
            }
            load.awaitConfirms(sides, quorum);

            cluster.network().isolate(one, Route::cut);
            Status.awaitPaused(cluster.nodes().stream()
                    .filter(node -> !serving.contains(node))
                    .toList());
            load.awaitConfirms(sides.stream().filter(serving::contains).toList(), mirrored);
            if (rest.size() > 1 && serving.containsAll(rest)) {
                load.awaitConfirms(rest.subList(0, 1), quorum);
            }
            Status.awaitServing(serving);

            cluster.network().heal();
            Status.awaitWhole(cluster.nodes());
            if (strategy.equals(Strategy.IGNORE)) {
                Strategies.reunite(cluster, one);
            }
            mirrored.forEach(queue -> Copies.awaitInSync(one, queue, rest.size()));
            load.awaitConfirms(sides, queues);
            load.drainAndCheck(one);

            assertThat(load.interruptions())
                    .as("under %s, a node that is kept never closes a connection", strategy.name())
                    .noneMatch(each -> serving.contains(each.node()) && each.endedTheConnection());
        }
    }

    private String mirrored(Cluster cluster, Broker master) throws Exception {
        String queue = declare(master, "classic");
        policies.set(master, queue, Policies.ALL);
        Copies.awaitInSync(master, queue, cluster.nodes().size() - 1);
        return queue;
    }

    private static Broker oldest(Cluster cluster) {
        Matcher named = eventually()
                .until(
                        () -> COORDINATOR.matcher(
                                cluster.node(0).ctl("cluster_status").out()),
                        Matcher::find);
        return cluster.node(named.group(1));
    }
}
