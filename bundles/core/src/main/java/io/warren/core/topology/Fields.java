package io.warren.core.topology;

import io.warren.api.message.FieldTable;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the fields of a stored definition. */
record Fields(FieldTable table) {
    /** A value to store as bytes, since it may already nest as deeply as a table can. */
    static ByteBuffer packed(FieldTable value) {
        return ByteBuffer.wrap(value.encoded());
    }

    static FieldTable unpack(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return FieldTable.decode(bytes);
    }

    <T> T get(String name, Class<T> type) {
        Object value = table.get(name);
        if (!type.isInstance(value)) {
            throw new StorageException("a stored definition has no " + name);
        }
        return type.cast(value);
    }

    String text(String name) {
        return get(name, String.class);
    }

    boolean flag(String name) {
        return get(name, Boolean.class);
    }

    List<String> texts(String name) {
        List<?> values = get(name, List.class);
        return values.stream().map(String.class::cast).toList();
    }

    Map<String, Long> numbers(String name) {
        Map<String, Long> numbers = new TreeMap<>();
        get(name, FieldTable.class).toMap().forEach((key, value) -> numbers.put(key, (Long) value));
        return Collections.unmodifiableMap(numbers);
    }

    FieldTable unpacked(String name) {
        return unpack(get(name, ByteBuffer.class));
    }

    boolean has(String name) {
        return table.get(name) != null;
    }
}
