package io.warren.ctl;

import io.warren.api.status.PartitionEvent;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import io.warren.formats.PartitionFields;
import io.warren.formats.ReplicaFields;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the cluster does when it is split. */
record PartitionCommands(Call call) {
    private static final String FORCE = "even while members are away";
    private static final int MOST_QUEUES_NAMED = 20;

    @Command(
            description = {
                "Choose the cluster's partition strategy",
                "A shipped strategy is installed on every member first. No connection is dropped."
            },
            footer = {"autoheal", "static-quorum quorum_size=2 stable_after=3s", "--shadow keep-oldest"})
    void setPartitionStrategy(
            @Option(names = "--shadow", description = "only record what it would do") boolean shadow,
            @Option(names = "--force", description = FORCE) boolean force,
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(index = "1..*", arity = "0..*", paramLabel = "SETTING=VALUE") @Nullable List<String> settings) {
        Map<String, String> values = valuesOf(settings);
        call.announce("Setting the " + (shadow ? "shadow " : "") + "partition strategy to " + name)
                .partitions()
                .setStrategy(name, values, shadow, force);
    }

    @Command(
            description = {
                "Unpin the partition strategy",
                "Of those that are deployed on every member, the highest in rank becomes active."
            },
            footer = {"", "--shadow"})
    void clearPartitionStrategy(
            @Option(names = "--shadow", description = "end the shadow instead") boolean shadow,
            @Option(names = "--force", description = FORCE) boolean force) {
        call.announce("Clearing the " + (shadow ? "shadow " : "") + "partition strategy")
                .partitions()
                .clearStrategy(shadow, force);
    }

    @Command(description = "List the partition strategies, and say which is active")
    void listPartitionStrategies() {
        List<StrategyInfo> strategies =
                call.announce("Listing partition strategies").partitions().strategies();
        call.out().table(PartitionFields.STRATEGY, strategies);
    }

    @Command(
            description = {
                "Say which side of a split would serve, why, and with which queues",
                "Nothing changes. Members that are on no side count as crashed."
            },
            footer = {"warren@host1,warren@host2/warren@host3", "a,b/c --strategy keep-referee referee=c@host3"})
    void explainPartition(
            @Option(names = "--strategy", paramLabel = "NAME", description = "instead of the active one") @Nullable
                    String strategy,
            @Parameters(index = "0", paramLabel = "A,B/C") String split,
            @Parameters(index = "1..*", arity = "0..*", paramLabel = "SETTING=VALUE") @Nullable List<String> settings) {
        List<List<String>> sides = Stream.of(split.split("/", -1))
                .map(side -> Stream.of(side.split(",", -1)).map(String::strip).toList())
                .toList();
        if (sides.stream().anyMatch(side -> side.contains(""))) {
            throw new Failure(ExitCode.USAGE, "Write the split as A,B/C: commas between nodes, slashes between sides");
        }
        Map<String, String> values = valuesOf(settings);
        List<SideForecast> forecasts = call.admin().partitions().explain(sides, strategy, values);
        call.out()
                .answer(
                        PartitionFields.FORECAST.views(forecasts),
                        forecasts.stream().flatMap(PartitionCommands::linesOf).toList());
    }

    @Command(description = "List the latest changes of members, verdicts and heals, from every node that answers")
    void partitionHistory() {
        List<PartitionEvent> events =
                call.announce("Listing the history of partitions").partitions().history();
        call.out().table(PartitionFields.EVENT, events);
    }

    @Command(
            description = {
                "Join the sides that served apart during a partition",
                "The winner's side keeps its masters and its order. What only the others have is appended."
            },
            footer = "--winner warren@host1")
    void heal(
            @Option(
                            names = "--winner",
                            paramLabel = "NODE",
                            required = true,
                            description = "a node of the winning side")
                    String winner) {
        call.announce("Healing the partition in favour of " + winner)
                .partitions()
                .heal(winner);
    }

    private static Stream<String> linesOf(SideForecast side) {
        Stream<String> verdict = Stream.of(
                String.join(", ", side.nodes()) + " would " + (side.fate() == SideForecast.Fate.DOWN ? "go " : "")
                        + PartitionFields.verdict(side) + ": " + side.reason());
        if (side.fate() != SideForecast.Fate.SERVE) {
            return verdict;
        }
        int count = side.queues().size();
        return Stream.of(
                        verdict,
                        Stream.of("  Queues that would stay available there: " + count),
                        side.queues().stream()
                                .limit(MOST_QUEUES_NAMED)
                                .map(queue -> "    "
                                        + ReplicaFields.describe(
                                                queue.virtualHost(),
                                                queue.definition().name())),
                        Stream.of("    --formatter json lists them all").filter(line -> count > MOST_QUEUES_NAMED))
                .flatMap(lines -> lines);
    }

    private static Map<String, String> valuesOf(@Nullable List<String> settings) {
        Map<String, String> values = new TreeMap<>();
        for (String setting : Objects.requireNonNullElse(settings, List.<String>of())) {
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw new Failure(ExitCode.USAGE, "Write a setting as SETTING=VALUE, not " + setting);
            }
            values.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        return values;
    }
}
