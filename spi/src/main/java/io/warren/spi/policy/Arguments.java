package io.warren.spi.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.message.FieldTable;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a declaration's arguments by type. Each method throws {@link InvalidArgumentException} for a value that does not fit. */
public final class Arguments {
    private static final int MAX_NAME_BYTES = 255;

    private final FieldTable table;

    public Arguments(FieldTable table) {
        this.table = table;
    }

    /** An integer of any width, from {@code least} to {@code most}. */
    public OptionalLong number(String name, long least, long most) {
        Long number = typed(name, Long.class, "an integer");
        if (number == null) {
            return OptionalLong.empty();
        }
        if (number < least || number > most) {
            throw new InvalidArgumentException(
                    name, number + (number < least ? " is below " + least : " is above " + most));
        }
        return OptionalLong.of(number);
    }

    /** A boolean that is false unless given. */
    public boolean flag(String name) {
        return Boolean.TRUE.equals(typed(name, Boolean.class, "a boolean"));
    }

    /** A string that is short enough to be a name or a routing key. */
    public @Nullable String name(String name) {
        String text = typed(name, String.class, "a string");
        if (text != null && text.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw new InvalidArgumentException(name, "it is longer than " + MAX_NAME_BYTES + " bytes");
        }
        return text;
    }

    /** One of {@code words}: the first, unless given. */
    public String word(String name, String... words) {
        String word = Objects.requireNonNullElse(typed(name, String.class, "a string"), words[0]);
        if (!List.of(words).contains(word)) {
            throw new InvalidArgumentException(name, "'" + word + "' is not one of " + String.join(", ", words));
        }
        return word;
    }

    private <T> @Nullable T typed(String name, Class<T> type, String expected) {
        Object given = table.get(name);
        if (given == null) {
            return null;
        }
        Object value = FieldTable.widen(given);
        if (!type.isInstance(value)) {
            String found = value instanceof String ? "the string '" + value + "'" : String.valueOf(value);
            throw new InvalidArgumentException(name, "expected " + expected + " but found " + found);
        }
        return type.cast(value);
    }
}
