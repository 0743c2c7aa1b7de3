package io.warren.resolver;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import io.warren.resolver.logic.Explanation;
import io.warren.spi.config.PartitionSettings;
import io.warren.spi.partition.Group;
import io.warren.spi.partition.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operator's requests about strategies. They block, and run on the caller's thread. */
record Desk(Surroundings node, Facts facts, Peers peers, Supplier<Roll> roll) {
    List<StrategyInfo> strategies() {
        Map<String, Word> words = new TreeMap<>(roll.get().words());
        Optional<Choice> shadow = facts.choice(Facts.SHADOW);
        Choice active = facts.active();
        // Later spellings of a name are the better ones.
        SortedMap<String, Choice> known = new TreeMap<>();
        Stream.of(
                        node.shelf().shipped().stream().map(name -> new Choice(name, "", false, Map.of())),
                        words.values().stream()
                                .flatMap(word -> word.stock().offers().stream())
                                .map(offer -> new Choice(offer.name(), offer.version(), false, Map.of())),
                        shadow.stream(),
                        Stream.of(active))
                .flatMap(choices -> choices)
                .forEach(choice -> known.put(PartitionSettings.dashed(choice.name()), choice));
        return known.values().stream()
                .map(choice -> new StrategyInfo(
                        choice.name(),
                        choice.version(),
                        active.names(choice.name()),
                        shadow.filter(other -> other.names(choice.name())).isPresent(),
                        active.names(choice.name()) && active.pinned(),
                        choice.settings(),
                        words.entrySet().stream()
                                .filter(member -> member.getValue()
                                        .stock()
                                        .find(choice.name())
                                        .isPresent())
                                .map(Map.Entry::getKey)
                                .toList()))
                .toList();
    }

    void set(String name, Map<String, String> settings, boolean shadow, boolean force) {
        if (!shadow && !force) {
            requireAll();
        }
        Choice choice = checked(name, configuredTimers(), settings);
        SortedMap<String, String> failures = peers.prepare(choice.name());
        if (!failures.isEmpty() && !force) {
            throw refusal("on node " + failures.firstKey() + ", " + failures.get(failures.firstKey()));
        }
        if (!shadow && !force) {
            requireAll();
        }
        facts.overwrite(shadow ? Facts.SHADOW : Facts.ACTIVE, choice.toFact());
    }

    void clear(boolean shadow, boolean force) {
        if (shadow) {
            facts.overwrite(Facts.SHADOW, FieldTable.EMPTY);
        } else if (facts.active().pinned()) {
            if (!force) {
                requireAll();
            }
            facts.overwrite(
                    Facts.ACTIVE, node.byRank(roll.get(), Optional.empty()).toFact());
        }
    }

    List<SideForecast> explain(List<List<String>> sides, @Nullable String strategy, Map<String, String> settings) {
        Choice choice = strategy == null && settings.isEmpty() ? facts.active() : tried(strategy, settings);
        var unused = peers.prepare("");
        Roll now = roll.get();
        List<Set<String>> split = sides.stream()
                .map(side -> side.stream().map(now::fullName).collect(Collectors.toSet()))
                .toList();
        try {
            Explanation explanation =
                    Explanation.explain(node.shelf().ruleOf(choice), now.members(), facts.downed(), split);
            return explanation.outcomes().stream()
                    .map(outcome -> forecast(outcome, explanation))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private Choice tried(@Nullable String strategy, Map<String, String> settings) {
        String name = Objects.requireNonNullElse(strategy, facts.active().name());
        return checked(
                name,
                Stream.concat(Stream.of(facts.active()), facts.choice(Facts.SHADOW).stream())
                        .filter(chosen -> chosen.names(name))
                        .map(Choice::settings)
                        .findFirst()
                        .orElseGet(this::configuredTimers),
                settings);
    }

    private Choice checked(String name, Map<String, String> defaults, Map<String, String> given) {
        Map<String, String> settings = new TreeMap<>(defaults);
        given.forEach((key, value) -> settings.put(key.replace('-', '_'), value));
        Choice choice = new Choice(name, "", true, settings).as(node.shelf().fetch(name));
        node.refusal(choice, roll.get()).ifPresent(reason -> {
            throw refusal(reason);
        });
        return choice;
    }

    private Map<String, String> configuredTimers() {
        return PartitionSettings.given(node.settings(), "");
    }

    private void requireAll() {
        Group away = roll.get().away();
        if (!away.isEmpty()) {
            throw refusal("the strategy cannot change while members are away, as they would go by the old one: " + away
                    + ". Wait for them, or use --force");
        }
    }

    /** Of the sides that ask for the lease, the one that asks first is taken to get it. */
    private static SideForecast forecast(Explanation.Outcome outcome, Explanation whole) {
        Verdict verdict = outcome.verdict();
        SideForecast.Fate fate = switch (verdict.kind()) {
            case SERVE -> SideForecast.Fate.SERVE;
            case PAUSE -> SideForecast.Fate.PAUSE;
            case DOWN -> SideForecast.Fate.DOWN;
            case LEASE -> verdict.delay().isZero() ? SideForecast.Fate.SERVE : SideForecast.Fate.DOWN;
        };
        String lease =
                fate == SideForecast.Fate.SERVE ? ", provided that it gets the lease" : ", unless it gets the lease";
        return new SideForecast(
                outcome.side().names(),
                fate,
                verdict.reason()
                        + (verdict.kind() == Verdict.Kind.LEASE ? lease : "")
                        + (outcome.afterMillis() == 0 ? "" : "; decided after " + outcome.afterMillis() + " ms")
                        + (fate == SideForecast.Fate.SERVE ? "; once the links are back, " + whole.afterwards() : ""),
                List.of());
    }

    private static BrokerException refusal(String reason) {
        return ReplyCode.PRECONDITION_FAILED.because(reason);
    }
}
