package io.warren.itests.benchmark;

import static java.util.stream.Collectors.joining;

import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerBuilder;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmark's command line. Progress goes to standard error, and the report to standard output. */
@Command(
        name = "itests/benchmark/run",
        description = "Runs the same loads against Warren and RabbitMQ in turn, and prints a Markdown report.",
        sortOptions = false,
        showDefaultValues = true)
public final class Benchmark implements Callable<Integer> {
    @Option(
            names = "--rows",
            split = ",",
            paramLabel = "ROW",
            description = "Names of rows, or default, cluster or all.")
    private List<String> rows = List.of("default");

    @Option(names = "--brokers", split = ",", paramLabel = "BROKER", description = "Which brokers to measure.")
    private List<BrokerKind> brokers = List.of(BrokerKind.values());

    @Option(names = "--seconds", description = "Length of the measured window.")
    private int seconds = 20;

    @Option(names = "--warm-up", paramLabel = "<seconds>", description = "Load that comes before the window.")
    private int warmUp = 10;

    @Option(names = "--repetitions", description = "Runs of each row on each broker; medians are reported.")
    private int repetitions = 1;

    @Option(names = "--queues", description = "Queues on the node in the operations row.")
    private int queues = 10_000;

    @Option(names = "--limit", paramLabel = "<seconds>", description = "Longest wait for a step of the operations row.")
    private int limit = 300;

    @Option(names = "--java-opts", paramLabel = "<options>", description = "JAVA_OPTS for Warren.")
    private String javaOpts = "";

    @Option(names = "--no-build", description = "Use what was last built.")
    @SuppressWarnings("unused") // The run script acts on it.
    private boolean noBuild;

    @Option(names = "--help", usageHelp = true, description = "Print this text.")
    @SuppressWarnings("unused") // Picocli acts on it.
    private boolean help;

    private boolean anyRunFailed;

    private interface Measurement<S, T> {
        T take(S subject) throws Exception;
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    System.err.println(failure.getMessage());
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, TimeoutException {
        if (seconds < 1 || warmUp < 1 || repetitions < 1 || queues < 1 || limit < 1) {
            throw new IllegalArgumentException(
                    "--seconds, --warm-up, --repetitions, --queues and --limit must each be at least 1");
        }
        List<String> selected =
                rows.stream().map(Rows::expand).flatMap(List::stream).toList();
        String conditions = describeConditions();
        var report = new Report();
        for (Row row : Rows.ALL) {
            if (selected.contains(row.name())) {
                report.add(
                        row,
                        row.clustered()
                                ? inTurns(
                                        row.name(),
                                        brokers,
                                        this::startCluster,
                                        cluster -> load(row, cluster.nodes(), cluster::cpuTime),
                                        Result::median)
                                : onNode(
                                        row.name(),
                                        BrokerKind::builder,
                                        broker -> load(row, List.of(broker), broker::cpuTime),
                                        Result::median));
            }
        }
        if (selected.contains(Rows.FOOTPRINT)) {
            report.addFootprints(onNode(Rows.FOOTPRINT, BrokerKind::builder, Footprint::measure, Footprint::median));
        }
        if (selected.contains(Rows.OPERATIONS)) {
            report.addOperations(
                    queues,
                    onNode(
                            Rows.OPERATIONS,
                            kind -> CrowdedNode.builder(kind, Duration.ofSeconds(limit)),
                            this::operate,
                            Timing::median));
        }
        measureClusters(selected, report);
        System.out.print(report.render() + conditions);
        return anyRunFailed ? 1 : 0;
    }

    private void measureClusters(List<String> selected, Report report) {
        var measurements = new LinkedHashMap<String, Measurement<Cluster, Map<Figure, Double>>>();
        measurements.put(Rows.FAILOVER, Failover::ofQuorumQueues);
        measurements.put(Rows.THOUSAND_QUEUES, many(Replication.QUORUM, 1));
        measurements.put(Rows.TEN_THOUSAND_QUEUES, many(Replication.QUORUM, 10));
        measurements.put(Rows.DEEP_QUEUE, ReplicatedQueues::deep);
        measurements.put(Rows.MIRRORED_FAILOVER, Failover::ofMirroredQueues);
        measurements.put(Rows.THOUSAND_MIRRORED, many(Replication.MIRRORED, 1));
        measurements.put(Rows.FIVE_THOUSAND_MIRRORED, many(Replication.MIRRORED, 5));
        measurements.keySet().retainAll(selected);
        measurements.forEach((name, measurement) -> {
            List<BrokerKind> kinds = brokers.stream()
                    .filter(kind -> kind == BrokerKind.WARREN || !Rows.WARREN_ONLY.contains(name))
                    .toList();
            report.addFigures(inTurns(name, kinds, this::startCluster, measurement, Figure::median));
        });
    }

    private static Measurement<Cluster, Map<Figure, Double>> many(Replication kind, int thousands) {
        return cluster -> ReplicatedQueues.many(cluster, kind, thousands * ReplicatedQueues.THOUSAND);
    }

    private Cluster startCluster(BrokerKind kind) {
        return kind.cluster(3).javaOpts(javaOpts).start();
    }

    /** Starts each broker once, which also takes unpacking and cold caches out of the timed starts. */
    private String describeConditions() throws IOException, TimeoutException {
        var text = new StringBuilder("- " + Hardware.describe() + "\n");
        for (BrokerKind kind : brokers) {
            try (Broker broker = kind.builder().start();
                    Connection connection = broker.connectionFactory().newConnection()) {
                Map<String, Object> server = connection.getServerProperties();
                text.append("- %s, reporting version %s\n".formatted(server.get("product"), server.get("version")));
            }
        }
        text.append("- Warren's JAVA_OPTS: %s\n".formatted(javaOpts.isEmpty() ? "none" : javaOpts));
        text.append("- %d s measured after %d s of warm-up; median of %d\n".formatted(seconds, warmUp, repetitions));
        return text.toString();
    }

    /** The measurement is given a broker that has not been started. */
    private <T> Map<BrokerKind, T> onNode(
            String name,
            Function<BrokerKind, BrokerBuilder> builder,
            Measurement<Broker, T> measurement,
            Function<List<T>, T> median) {
        return inTurns(
                name, brokers, kind -> builder.apply(kind).javaOpts(javaOpts).build(), measurement, median);
    }

    /** Each run has new nodes. Who goes first alternates, so that a drifting machine favours neither. */
    private <S extends AutoCloseable, T> Map<BrokerKind, T> inTurns(
            String name,
            List<BrokerKind> kinds,
            Function<BrokerKind, S> subjects,
            Measurement<S, T> measurement,
            Function<List<T>, T> median) {
        var runs = new EnumMap<BrokerKind, List<T>>(BrokerKind.class);
        var order = new ArrayList<>(kinds);
        for (int repetition = 1; repetition <= repetitions; repetition++) {
            for (BrokerKind kind : order) {
                System.err.printf("%s on %s, run %d of %d%n", name, Report.nameOf(kind), repetition, repetitions);
                try (S subject = subjects.apply(kind)) {
                    T run = measurement.take(subject);
                    runs.computeIfAbsent(kind, first -> new ArrayList<>()).add(run);
                } catch (Exception | AssertionError e) {
                    // The other runs took minutes, and are still worth reporting.
                    anyRunFailed = true;
                    e.printStackTrace();
                }
            }
            Collections.reverse(order);
        }
        var medians = new EnumMap<BrokerKind, T>(BrokerKind.class);
        runs.forEach((kind, results) -> medians.put(kind, median.apply(results)));
        return medians;
    }

    private Map<Operation, Timing> operate(Broker broker) throws Exception {
        broker.start();
        System.err.println("  pid " + broker.pid());
        Map<Operation, Timing> timings = new CrowdedNode(broker, queues, Duration.ofSeconds(limit)).measure();
        broker.stop();
        return timings;
    }

    private Result load(Row row, List<Broker> nodes, Supplier<Duration> cpuTime) throws IOException {
        Cluster.start(nodes);
        Broker broker = nodes.get(0);
        System.err.println(
                "  pid " + nodes.stream().map(node -> "" + node.pid()).collect(joining(" ")));
        try {
            Result result = new PerfTest(warmUp, seconds).run(row, broker, cpuTime);
            System.err.println("  " + Report.summary(result));
            // A flight recording is written only on a clean exit.
            nodes.forEach(Broker::stop);
            return result;
        } catch (IOException | TimeoutException | RuntimeException e) {
            throw new IOException("Row " + row.name() + " failed. The broker's log:\n" + broker.log(), e);
        }
    }
}
