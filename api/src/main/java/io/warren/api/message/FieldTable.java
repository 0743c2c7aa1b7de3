package io.warren.api.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable AMQP field table: message headers, or the arguments of a declaration. It stays encoded, so a change to one
 * entry leaves every other byte for byte as its sender wrote it.
 *
 * <p>A value is a {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long}, {@code Float}, {@code Double},
 * {@link BigDecimal}, {@code String}, {@link ByteBuffer}, {@link Instant}, {@code List}, {@code FieldTable} or {@link Void}.
 * Of entries with one name the first counts. Tables are equal if their entries are, in any order.
 */
public final class FieldTable {
    /** How deeply tables and arrays may nest, the outermost table included. */
    public static final int MAX_DEPTH = 64;

    public static final FieldTable EMPTY = new FieldTable(new byte[0], 0, 0);

    /** The value of a field that is present but holds nothing. */
    @SuppressWarnings("JavaLangClash") // The protocol's own name for it.
    public enum Void {
        VALUE
    }

    private static final int BYTES_PER_ENTRY = 32;

    private final byte[] bytes;
    private final int from;
    private final int to;

    FieldTable(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
    }

    /**
     * The table of these encoded entries, which have no length before them and which nobody may change afterwards.
     *
     * @throws BrokerException if they are malformed or nested too deeply
     */
    public static FieldTable decode(byte[] entries) {
        FieldCodec.checkEntries(entries, 0, entries.length, 1);
        return new FieldTable(entries, 0, entries.length);
    }

    public static FieldTable of(Map<String, ?> entries) {
        return EMPTY.withAll(entries);
    }

    /** The value as a {@code Long} if it is an integer of any width, else as it is. */
    public static Object widen(Object value) {
        boolean narrow = value instanceof Byte || value instanceof Short || value instanceof Integer;
        return narrow ? Long.valueOf(((Number) value).longValue()) : value;
    }

    public boolean isEmpty() {
        return from == to;
    }

    /** The value under {@code name}, or null if there is none. */
    public @Nullable Object get(String name) {
        if (isEmpty()) {
            return null;
        }
        byte[] wanted = name.getBytes(UTF_8);
        for (int entry = from; entry < to; entry = entryEnd(entry)) {
            if (isNamed(entry, wanted)) {
                return FieldCodec.decode(bytes, ShortStrings.end(bytes, entry));
            }
        }
        return null;
    }

    /** This table with {@code value}, and nothing else, under {@code name}. */
    public FieldTable with(String name, Object value) {
        return withAll(Map.of(name, value));
    }

    /** This table with each of these values, and nothing else, under its name. */
    public FieldTable withAll(Map<String, ?> entries) {
        ByteArrayOutputStream out = entriesExcept(entries.keySet());
        entries.forEach((name, value) -> {
            out.writeBytes(ShortStrings.encode(name));
            out.writeBytes(FieldCodec.encode(value));
        });
        return new FieldTable(out.toByteArray(), 0, out.size());
    }

    public FieldTable without(String name) {
        ByteArrayOutputStream out = entriesExcept(Set.of(name));
        return new FieldTable(out.toByteArray(), 0, out.size());
    }

    /** The entries, in their order, in a map that belongs to the caller. */
    public Map<String, Object> toMap() {
        Map<String, Object> entries = new LinkedHashMap<>();
        for (int entry = from; entry < to; entry = entryEnd(entry)) {
            entries.putIfAbsent(
                    ShortStrings.decode(bytes, entry), FieldCodec.decode(bytes, ShortStrings.end(bytes, entry)));
        }
        return entries;
    }

    /** A copy of the encoded entries, with no length before them. */
    public byte[] encoded() {
        return Arrays.copyOfRange(bytes, from, to);
    }

    private ByteArrayOutputStream entriesExcept(Set<String> names) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(to - from + BYTES_PER_ENTRY * names.size());
        for (int entry = from; entry < to; entry = entryEnd(entry)) {
            if (!names.contains(ShortStrings.decode(bytes, entry))) {
                out.write(bytes, entry, entryEnd(entry) - entry);
            }
        }
        return out;
    }

    private boolean isNamed(int entry, byte[] name) {
        return Arrays.equals(bytes, entry + 1, ShortStrings.end(bytes, entry), name, 0, name.length);
    }

    private int entryEnd(int entry) {
        return FieldCodec.valueEnd(bytes, ShortStrings.end(bytes, entry));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldTable that
                && (Arrays.equals(bytes, from, to, that.bytes, that.from, that.to)
                        || (isEmpty() == that.isEmpty() && toMap().equals(that.toMap())));
    }

    @Override
    public int hashCode() {
        return isEmpty() ? 0 : toMap().hashCode();
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
