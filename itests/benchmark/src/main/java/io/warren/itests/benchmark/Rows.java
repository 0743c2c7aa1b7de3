package io.warren.itests.benchmark;

import static io.warren.itests.benchmark.Row.row;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every workload, and the names that select them. */
final class Rows {
    /** Start-up time and idle memory: selected like a row, but it has no load. */
    static final String FOOTPRINT = "footprint";

    /** Administration of a node with many queues: also selected like a row. */
    static final String OPERATIONS = "operations";

    static final String FAILOVER = "failover";
    static final String THOUSAND_QUEUES = "quorum-1000";
    static final String TEN_THOUSAND_QUEUES = "quorum-10000";
    static final String DEEP_QUEUE = "quorum-deep";
    static final String MIRRORED_FAILOVER = "mirrored-failover";
    static final String THOUSAND_MIRRORED = "mirrored-1000";
    static final String FIVE_THOUSAND_MIRRORED = "mirrored-5000";

    /** RabbitMQ would take longer over these than all the rest takes. */
    static final List<String> WARREN_ONLY = List.of(TEN_THOUSAND_QUEUES, FIVE_THOUSAND_MIRRORED);

    private static final List<String> NODE_EXTRAS = List.of(FOOTPRINT, OPERATIONS);

    /** Measures of a cluster that are selected like rows too. */
    private static final List<String> CLUSTER_EXTRAS = List.of(
            FAILOVER,
            THOUSAND_QUEUES,
            TEN_THOUSAND_QUEUES,
            DEEP_QUEUE,
            MIRRORED_FAILOVER,
            THOUSAND_MIRRORED,
            FIVE_THOUSAND_MIRRORED);

    private static final String DURABLE = " -f persistent -ad false -q 200 -A 50";
    private static final String TOPIC =
            " -p -sb -t topic -e " + TopicBindings.EXCHANGE + " -u " + TopicBindings.CONSUMED;
    private static final String TOPIC_KEY = "app.s500.eu.created";

    static final List<Row> ALL = List.of(
            row("a", "transient, 16 B", "-u a -s 16 -a").aimingAt(2.5, 8),
            row("b", "durable, 1 KB, confirms", "-u b -s 1000 -c 200" + DURABLE).aimingAt(3, 6),
            row("c", "mirrored, 1 KB, confirms", "-u " + Replication.MIRRORED.queue("c") + " -s 1000 -c 200" + DURABLE)
                    .onThreeNodes()
                    .after(Replication.MIRRORED::prepare)
                    .aimingAt(5, 8),
            row("d", "quorum, 1 KB, confirms", "-qq -u d -s 1000 -c 200" + DURABLE)
                    .onThreeNodes()
                    .aimingAt(4, 6),
            row("e", "quorum, one confirm at a time", "-qq -u e -s 1000 -c 1" + DURABLE)
                    .onThreeNodes()
                    .aimingAt(2, 2),
            row("f", "100 quorum queues, 1 KB", "-qq -qp f-%d -qpf 1 -qpt 100 -x 100 -y 100 -s 1000 -c 20" + DURABLE)
                    .onThreeNodes()
                    .aimingAt(3, 5),
            row("g", "quorum, 64 KB, confirms", "-qq -u g -s 65536 -c 200" + DURABLE)
                    .onThreeNodes()
                    .aimingAt(2, 2),
            row("h", "fanout to 10, deliveries", "-e fan -t fanout -qp h-%d -qpf 1 -qpt 10 -x 1 -y 10 -s 16 -a")
                    .aimingAt(2, 8),
            row("i", "topic, 1,000 bindings", "-s 16 -a -k " + TOPIC_KEY + TOPIC)
                    .after(new TopicBindings("app.s500.*.created", TOPIC_KEY))
                    .aimingAt(4, 10),
            row("large", "durable, 64 KB, confirms", "-u q -s 65536 -c 200" + DURABLE),
            row("one-confirm", "durable, 1 KB, one confirm at a time", "-u q -s 1000 -c 1" + DURABLE),
            row("queues", "100 durable queues, 1 KB", "-qp q-%d -qpf 1 -qpt 100 -x 100 -y 100 -s 1000 -c 20" + DURABLE),
            row("tx", "durable, 1 KB, transactions of 50", "-u q -s 1000 -m 50 -n 50 -f persistent -ad false -q 200"),
            row(
                    "priority",
                    "durable priority queue, 1 KB",
                    "-u q -s 1000 -c 200 -qa x-max-priority=9 -mp priority=5" + DURABLE),
            row("topic-keys", "topic, 1,000 bindings, a new key each time", "-s 16 -a -K" + TOPIC)
                    .after(new TopicBindings("*", "any-single-word")),
            row("latency", "durable, 1 KB, confirms, 5,000 a second", "-u q -s 1000 -c 200 -r 5000" + DURABLE),
            // These consumers make a round trip per message. So do their publishers, or the rows would measure a
            // backlog.
            row("prefetch-1", "transient, 1 KB, prefetch 1, single acks", "-u q -s 1000 -c 1 -q 1"),
            row("get", "transient, 1 KB, basic.get polling", "-u q -s 1000 -c 1 -po -a"));

    private Rows() {}

    /** The names that {@code name} stands for: itself, or the group {@code default}, {@code cluster} or {@code all}. */
    static List<String> expand(String name) {
        if (name.equals("default")) {
            return names(row -> row.target().isPresent() && !row.clustered(), NODE_EXTRAS);
        }
        if (name.equals("cluster")) {
            return names(Row::clustered, CLUSTER_EXTRAS);
        }
        List<String> known = names(
                row -> true,
                Stream.concat(NODE_EXTRAS.stream(), CLUSTER_EXTRAS.stream()).toList());
        if (name.equals("all")) {
            return known;
        }
        if (!known.contains(name)) {
            throw new IllegalArgumentException(
                    "There is no row '" + name + "'. The rows are " + String.join(", ", known));
        }
        return List.of(name);
    }

    private static List<String> names(Predicate<Row> wanted, List<String> extras) {
        return Stream.concat(ALL.stream().filter(wanted).map(Row::name), extras.stream())
                .toList();
    }
}
