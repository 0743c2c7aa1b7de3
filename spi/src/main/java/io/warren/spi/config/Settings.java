package io.warren.spi.config;

import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * An immutable copy of the properties of the PID {@value #PID}, safe to read from any thread.
 *
 * <p>Values are parsed on every read, so read them once, when a component activates. A read throws an {@link
 * IllegalArgumentException} that names the key if the value is bad.
 */
public final class Settings {
    public static final String PID = "io.warren";

    private final SortedMap<String, String> texts = new TreeMap<>();

    private Settings(Map<String, ?> properties) {
        properties.forEach((key, value) -> texts.put(key, String.valueOf(value)));
    }

    public static Settings of(Map<String, ?> properties) {
        return new Settings(properties);
    }

    /** The given value, or else the default. A setting that has no default must be given. */
    public <T> T get(Setting<T> setting) {
        return find(setting)
                .or(setting::defaultValue)
                .orElseThrow(() -> new IllegalArgumentException(setting.key() + " must be set"));
    }

    /** The given value, if any. The default is not consulted. */
    public <T> Optional<T> find(Setting<T> setting) {
        return Optional.ofNullable(texts.get(setting.key())).map(text -> parse(setting, setting.key(), text));
    }

    /** The values of all keys of the form {@code KEY.NAME}, by name, where {@code KEY} is the family's. */
    public <T> SortedMap<String, T> members(Setting<T> family) {
        String prefix = family.key() + ".";
        SortedMap<String, T> members = new TreeMap<>();
        texts.forEach((key, text) -> {
            if (key.startsWith(prefix)) {
                members.put(key.substring(prefix.length()), parse(family, key, text));
            }
        });
        return members;
    }

    private static <T> T parse(Setting<T> setting, String key, String text) {
        try {
            return setting.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + ": " + e.getMessage(), e);
        }
    }
}
