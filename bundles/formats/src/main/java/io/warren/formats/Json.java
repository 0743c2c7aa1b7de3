package io.warren.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.warren.api.message.FieldTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Base64;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JSON to and from the values that a {@link FieldTable} holds. Text that cannot be read is refused with a {@link
 * BrokerException}, PRECONDITION_FAILED, that gives the line and column and quotes none of the text, which may hold a password.
 */
public final class Json {
    /** The size of the largest text that is read. */
    public static final int MAX_BYTES = 64 * 1024 * 1024;

    /** How deeply objects and arrays may nest in text that is read. */
    public static final int MAX_DEPTH = FieldTable.MAX_DEPTH;

    /** JSON's {@code null}. Java's null in a map means that the field is absent. */
    public static final FieldTable.Void NULL = FieldTable.Void.VALUE;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private Json() {}

    /** Gives a {@link FieldTable}, {@code List}, {@code String}, {@code Long}, {@code Double}, {@code Boolean} or {@link #NULL}. */
    public static Object parse(byte[] json) {
        return JsonObject.toFieldValue(JsonTree.parseOrRefuse(json));
    }

    public static Object parse(String json) {
        return parse(json.getBytes(UTF_8));
    }

    /** What {@link #write} writes. */
    public static String text(Object value) {
        return new String(bytes(value), UTF_8);
    }

    /** What {@link #write} writes. */
    public static byte[] bytes(Object value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(value, out);
        return out.toByteArray();
    }

    /**
     * Writes a field value, or a {@code Map} with string keys, {@code Iterable} or {@code Stream} of such, in UTF-8. The output
     * stays open.
     *
     * @throws UncheckedIOException if the output fails
     */
    public static void write(Object value, OutputStream out) {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            write(value, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes as {@link #write} does, but with a line for each field and a final line break. */
    public static void writeIndented(Object value, OutputStream out) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            write(value, json);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof String text) {
            json.writeString(text);
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof Number number) {
            writeNumber(number, json);
        } else if (value instanceof FieldTable table) {
            writeObject(table.isEmpty() ? Map.of() : table.toMap(), json);
        } else if (value instanceof Map<?, ?> map) {
            writeObject(map, json);
        } else if (value instanceof Iterable<?> elements) {
            writeArray(elements.iterator(), json);
        } else if (value instanceof Stream<?> elements) {
            writeArray(elements.iterator(), json);
        } else if (value instanceof Instant time) {
            json.writeNumber(time.getEpochSecond());
        } else if (value instanceof ByteBuffer bytes) {
            json.writeString(textOf(bytes));
        } else if (value == null || value == NULL) {
            json.writeNull();
        } else {
            throw new IllegalArgumentException(
                    "JSON cannot hold a " + value.getClass().getName());
        }
    }

    private static void writeNumber(Number number, JsonGenerator json) throws IOException {
        if (number instanceof Double real) {
            json.writeNumber(real.doubleValue());
        } else if (number instanceof Float real) {
            json.writeNumber(real.floatValue());
        } else if (number instanceof BigDecimal decimal) {
            json.writeNumber(decimal);
        } else {
            json.writeNumber(number.longValue());
        }
    }

    private static void writeObject(Map<?, ?> map, JsonGenerator json) throws IOException {
        json.writeStartObject();
        for (Map.Entry<?, ?> field : map.entrySet()) {
            if (field.getValue() != null) {
                json.writeFieldName(String.valueOf(field.getKey()));
                write(field.getValue(), json);
            }
        }
        json.writeEndObject();
    }

    private static void writeArray(Iterator<?> elements, JsonGenerator json) throws IOException {
        json.writeStartArray();
        while (elements.hasNext()) {
            write(elements.next(), json);
        }
        json.writeEndArray();
    }

    private static String textOf(ByteBuffer bytes) {
        try {
            return UTF_8.newDecoder().decode(bytes.duplicate()).toString();
        } catch (CharacterCodingException notText) {
            return "Not UTF-8, base64 is: " + UTF_8.decode(Base64.getEncoder().encode(bytes.duplicate()));
        }
    }
}
