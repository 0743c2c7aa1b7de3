package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A strategy with its settings. The resolver keeps none between calls, so a strategy's bundle can go.
 *
 * @param strategy empty if this node lacks it, when {@code pause_minority} stands in
 * @param options the strategy's own settings, and {@link Timers#SETTINGS}
 */
public record Rule(String name, Optional<PartitionStrategy> strategy, Options options) {
    /** Checks nothing, as befits a choice that is already committed. In keys, {@code -} and {@code _} are alike. */
    public static Rule of(String name, Optional<PartitionStrategy> strategy, Map<String, String> settings) {
        Map<String, String> values = new HashMap<>();
        settings.forEach((key, value) -> values.put(key.replace('-', '_'), value));
        return new Rule(name, strategy, new Options(values));
    }

    /** Why it must not be activated for these members; empty if it may be. */
    public Optional<String> refusal(Group members) {
        if (strategy.isEmpty()) {
            return Optional.of(name + " is not installed");
        }
        String where = "";
        try {
            checkKeys(strategy.get());
            Timers.of(options, members.size());
            List<String> centres =
                    members.nodes().stream().map(Node::dataCentre).distinct().toList();
            for (String centre : centres) {
                where = centres.size() > 1 ? " in data centre '" + centre + "'" : "";
                strategy.get()
                        .check(options, members.only(node -> node.dataCentre().equals(centre)));
            }
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(name + where + ": " + e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(name + " failed to check its settings: " + e);
        }
    }

    /** The waits for a data centre of this size. They are the defaults if the settings cannot be read. */
    public Timers timers(int members) {
        try {
            return Timers.of(options, members);
        } catch (IllegalArgumentException e) {
            return Timers.of(new Options(Map.of()), members);
        }
    }

    private void checkKeys(PartitionStrategy checked) {
        Set<String> known = new TreeSet<>(checked.settings());
        known.addAll(Timers.SETTINGS);
        for (String key : new TreeSet<>(options.values().keySet())) {
            if (!known.contains(key)) {
                throw new IllegalArgumentException(
                        "there is no setting '" + key + "'; it takes " + String.join(", ", known));
            }
        }
    }
}
