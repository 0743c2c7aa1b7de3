package io.warren.spi.config;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * An immutable copy of the properties of the PID {@value #PID}, safe to read from any thread.
 *
 * <p>Values are parsed on every read, so read them once, when a component activates. A read throws an {@link
 * IllegalArgumentException} that names the key if the value is bad.
 */
public final class Settings {
    public static final String PID = "io.warren";

    private static final String MASK = "********";
    private static final Pattern SECRET_KEY = Pattern.compile(
            "pass(word|wd|phrase)|secret|token|credential|cookie|(^|[._-])(pass|pwd|(api|access|private)?key)($|[._-])",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern PASSWORD_IN_URI = Pattern.compile("(://[^:/@\\s]*:)\\S*@");
    private static final Pattern CONTAINER_KEY =
            Pattern.compile("(component|service|osgi|felix|org\\.apache\\.karaf)\\..*|.*\\.target|objectClass");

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

    /** The distinct values of a family whose names are numbers, in their order: {@code KEY.2} before {@code KEY.10}. */
    public <T> List<T> list(Setting<T> family) {
        return members(family).entrySet().stream()
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparingInt(name -> name.matches("\\d+") ? name.length() : Integer.MAX_VALUE)))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
    }

    /** The given keys, fit to show: without the container's own properties, and with whatever looks secret masked. */
    public SortedMap<String, String> masked() {
        SortedMap<String, String> shown = new TreeMap<>(texts);
        shown.keySet().removeIf(CONTAINER_KEY.asMatchPredicate());
        shown.replaceAll((key, text) -> SECRET_KEY.matcher(key).find()
                ? MASK
                : PASSWORD_IN_URI.matcher(text).replaceAll("$1" + MASK + "@"));
        return shown;
    }

    private static <T> T parse(Setting<T> setting, String key, String text) {
        try {
            return setting.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + ": " + e.getMessage(), e);
        }
    }
}
