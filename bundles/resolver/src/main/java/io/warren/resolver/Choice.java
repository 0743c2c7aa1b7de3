package io.warren.resolver;

import io.warren.api.message.FieldTable;
import io.warren.spi.config.PartitionSettings;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A strategy that the cluster has committed to.
 *
 * @param version empty until it is installed
 * @param pinned whether it was chosen by name, as opposed to by rank
 */
record Choice(String name, String version, boolean pinned, Map<String, String> settings) {
    static final String DEFAULT = "pause_minority";

    static Optional<Choice> read(FieldTable fact) {
        if (!(fact.get("settings") instanceof FieldTable table)) {
            return Optional.empty();
        }
        Map<String, String> settings = new TreeMap<>();
        table.toMap().forEach((key, value) -> settings.put(key, value.toString()));
        return Optional.of(new Choice(
                String.valueOf(fact.get("name")),
                String.valueOf(fact.get("version")),
                Objects.equals(fact.get("pinned"), true),
                settings));
    }

    FieldTable toFact() {
        return FieldTable.of(
                Map.of("name", name, "version", version, "pinned", pinned, "settings", FieldTable.of(settings)));
    }

    boolean names(String strategy) {
        return PartitionSettings.dashed(name).equals(PartitionSettings.dashed(strategy));
    }

    /** With the name as the strategy spells it, and its version. */
    Choice as(Offer offer) {
        return new Choice(offer.name(), offer.version(), pinned, settings);
    }

    @Override
    public String toString() {
        return (name + " " + version).strip() + (settings.isEmpty() ? "" : " " + new TreeMap<>(settings));
    }
}
