package io.warren.spi.partition;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A strategy's settings, without their prefix. A value of the wrong form throws {@link IllegalArgumentException}, with the reason. */
public record Options(Map<String, String> values) {
    public static final String ROLE = "role";

    public Options {
        values = Map.copyOf(values);
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(values.get(key)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public String required(String key) {
        return text(key).orElseThrow(() -> new IllegalArgumentException(key + " must be set"));
    }

    /** A whole number, from 1 up. */
    public OptionalInt count(String key) {
        Optional<String> text = text(key);
        if (text.isEmpty()) {
            return OptionalInt.empty();
        }
        if (!text.get().matches("[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException(key + " must be a whole number from 1 up, not '" + text.get() + "'");
        }
        return OptionalInt.of(Integer.parseInt(text.get()));
    }

    public boolean flag(String key, boolean byDefault) {
        return text(key)
                .map(value -> switch (value) {
                    case "true", "on" -> true;
                    case "false", "off" -> false;
                    default -> throw new IllegalArgumentException(key + " must be true or false, not '" + value + "'");
                })
                .orElse(byDefault);
    }

    /** Values with commas between them. */
    public List<String> list(String key) {
        return Arrays.stream(text(key).orElse("").split(","))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** The setting {@code role}, which narrows the count to the members that have it. */
    public Optional<String> role() {
        return text(ROLE);
    }

    /** The members that {@link #role} lets count. Refuses a role that nobody has. */
    public Group holdersOfRole(Group members) {
        Group holders = members.withRole(role());
        if (holders.isEmpty() && role().isPresent()) {
            throw new IllegalArgumentException("no member has the role '" + role().get() + "'");
        }
        return holders;
    }
}
