package io.warren.server.conf;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code $(NAME)} with the value of the key of that name, or else of the environment variable. */
final class References {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\(([^)]*)\\)");

    private final Map<String, Entry> entries;
    private final Map<String, String> environment;

    References(Map<String, Entry> entries, Map<String, String> environment) {
        this.entries = entries;
        this.environment = environment;
    }

    /** Throws an {@link IllegalArgumentException} if a reference leads nowhere, or in a circle. */
    String expand(Entry entry) {
        return expand(entry, new LinkedHashSet<>());
    }

    private String expand(Entry entry, Set<String> trail) {
        if (!trail.add(entry.key())) {
            throw new IllegalArgumentException(
                    "references go in a circle: " + String.join(" -> ", trail) + " -> " + entry.key());
        }
        String expanded = REFERENCE
                .matcher(entry.value())
                .replaceAll(reference ->
                        Matcher.quoteReplacement(valueOf(reference.group(1).strip(), trail)));
        trail.remove(entry.key());
        return expanded;
    }

    private String valueOf(String name, Set<String> trail) {
        Entry entry = entries.get(name);
        String value = entry != null ? expand(entry, trail) : environment.get(name);
        if (value == null) {
            throw new IllegalArgumentException("$(" + name + ") is neither a key nor an environment variable");
        }
        return value;
    }
}
