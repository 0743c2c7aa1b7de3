package io.warren.itests.benchmark;

import io.warren.itests.harness.BrokerKind;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The figures of a benchmark, and how they compare with the targets, as Markdown. */
final class Report {
    private static final String NONE = "-";

    private final Table figures = new Table(
            "Row",
            "Broker",
            "Published/s",
            "Consumed/s",
            "Consumer p50 / p99 ms",
            "Confirm p50 / p99 ms",
            "Broker CPU s/M",
            "Client CPU s/M");
    private final Table ratios = new Table("Row", "Workload", "Rate ratio", "Target", "CPU ratio", "Target");
    private final Table footprints = new Table("Footprint", "First start s", "Restart s", "Idle resident MB");
    private final Table operations = new Table(
            "Operation", "Queues", "Warren ms (first call)", "RabbitMQ ms (first call)", "Speed ratio", "Target");
    private final Table cluster = new Table("Three nodes", "Warren", "RabbitMQ", "Target");

    static String nameOf(BrokerKind kind) {
        return switch (kind) {
            case WARREN -> "Warren";
            case RABBITMQ -> "RabbitMQ";
        };
    }

    static String summary(Result result) {
        return format("%,.0f consumed/s, %.2f broker CPU s/M", result.consumeRate(), result.brokerCpu());
    }

    static String milliseconds(Timing timing) {
        return format(
                "%s%,.0f (%,.0f)",
                timing.cutOff() ? "over " : "", timing.seconds() * 1000, timing.firstSeconds() * 1000);
    }

    void add(Row row, Map<BrokerKind, Result> results) {
        results.forEach((kind, result) -> figures.add(
                row.name(),
                nameOf(kind),
                format("%,.0f", result.publishRate()),
                format("%,.0f", result.consumeRate()),
                milliseconds(result.consumerLatency()),
                milliseconds(result.confirmLatency()),
                format("%.2f", result.brokerCpu()),
                format("%.2f", result.clientCpu())));
        Result warren = results.get(BrokerKind.WARREN);
        Result rabbit = results.get(BrokerKind.RABBITMQ);
        if (warren != null && rabbit != null) {
            addRatios(row, warren.consumeRate() / rabbit.consumeRate(), rabbit.brokerCpu() / warren.brokerCpu());
        }
    }

    void addFootprints(Map<BrokerKind, Footprint> measured) {
        measured.forEach((kind, footprint) -> addFootprint(nameOf(kind), footprint));
        addFootprint("Target", Footprint.TARGET);
    }

    void addOperations(int queues, Map<BrokerKind, Map<Operation, Timing>> measured) {
        for (Operation operation : Operation.values()) {
            Optional<Timing> warren =
                    Optional.ofNullable(measured.get(BrokerKind.WARREN)).map(all -> all.get(operation));
            Optional<Timing> rabbit =
                    Optional.ofNullable(measured.get(BrokerKind.RABBITMQ)).map(all -> all.get(operation));
            Optional<Double> factor = warren.filter(ours -> !ours.cutOff())
                    .flatMap(ours -> rabbit.map(theirs -> theirs.seconds() / ours.seconds()));
            String bound = rabbit.filter(Timing::cutOff).isPresent() ? "over " : "";
            Optional<String> verdict = operation == Operation.CTL
                    ? warren.map(ours -> verdict(
                            "%.1f s", Operation.CTL_TARGET_SECONDS, ours.seconds() < Operation.CTL_TARGET_SECONDS))
                    : factor.map(reached -> verdict("%.1fx", Operation.TARGET_FACTOR, reached));
            operations.add(
                    operation.label(),
                    format("%,d", queues),
                    warren.map(Report::milliseconds).orElse(NONE),
                    rabbit.map(Report::milliseconds).orElse(NONE),
                    factor.map(reached -> format("%s%.2fx", bound, reached)).orElse(NONE),
                    verdict.orElse(NONE));
        }
    }

    void addFigures(Map<BrokerKind, Map<Figure, Double>> measured) {
        Map<Figure, Double> warren = measured.getOrDefault(BrokerKind.WARREN, Map.of());
        Map<Figure, Double> rabbit = measured.getOrDefault(BrokerKind.RABBITMQ, Map.of());
        for (Figure figure : (warren.isEmpty() ? rabbit : warren).keySet()) {
            Optional<Double> ours = Optional.ofNullable(warren.get(figure));
            cluster.add(
                    figure.label(),
                    ours.map(value -> format("%,.1f", value)).orElse(NONE),
                    Optional.ofNullable(rabbit.get(figure))
                            .map(value -> format("%,.1f", value))
                            .orElse(NONE),
                    figure.target()
                            .flatMap(target -> ours.map(value -> verdict("%,.0f", target, value <= target)))
                            .orElse(NONE));
        }
    }

    String render() {
        return figures.render() + ratios.render() + footprints.render() + operations.render() + cluster.render();
    }

    private void addRatios(Row row, double rateFactor, double cpuDivisor) {
        ratios.add(
                row.name(),
                row.workload(),
                format("%.2fx", rateFactor),
                row.target()
                        .map(target -> verdict("%.1fx", target.rateFactor(), rateFactor))
                        .orElse(NONE),
                format("1/%.2f", cpuDivisor),
                row.target()
                        .map(target -> verdict("1/%.0f", target.cpuDivisor(), cpuDivisor))
                        .orElse(NONE));
    }

    private void addFootprint(String name, Footprint footprint) {
        footprints.add(
                name,
                format("%.2f", footprint.firstStartSeconds()),
                format("%.2f", footprint.restartSeconds()),
                format("%.0f", footprint.idleMegabytes()));
    }

    private static String verdict(String pattern, double target, double reached) {
        return verdict(pattern, target, reached >= target);
    }

    private static String verdict(String pattern, double target, boolean met) {
        return format(pattern, target) + (met ? ", met" : ", missed");
    }

    private static String milliseconds(Optional<Latency> latency) {
        return latency.map(micros -> format("%.2f / %.2f", micros.p50() / 1000, micros.p99() / 1000))
                .orElse(NONE);
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
