package io.warren.api.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.ReplyCode;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The values of a field table, with the type tags that RabbitMQ uses.
 *
 * <pre>
 * entry = short-string name, value
 * value = tag, then a fixed number of bytes; or for S, x, A and F a 32-bit length and that many bytes
 * </pre>
 */
final class FieldCodec {
    private static final int LENGTH_BYTES = Integer.BYTES;
    private static final int VARIABLE = -1;

    private FieldCodec() {}

    /** Refuses entries that are malformed or nested too deeply. The other methods trust what has passed this. */
    static void checkEntries(byte[] bytes, int from, int to, int depth) {
        int at = from;
        while (at < to) {
            at = checkValue(bytes, ShortStrings.end(bytes, at), to, depth);
        }
    }

    private static int checkValue(byte[] bytes, int at, int limit, int depth) {
        requireWithin(at + 1L, limit);
        byte tag = bytes[at];
        int width = widthOf(tag);
        if (width != VARIABLE) {
            return requireWithin(at + 1L + width, limit);
        }
        int from = requireWithin(at + 1L + LENGTH_BYTES, limit);
        int to = requireWithin(from + Integer.toUnsignedLong(lengthAt(bytes, at + 1)), limit);
        if ((tag == 'F' || tag == 'A') && depth == FieldTable.MAX_DEPTH) {
            throw ReplyCode.SYNTAX_ERROR.because(
                    "field table is nested deeper than " + FieldTable.MAX_DEPTH + " levels");
        }
        if (tag == 'F') {
            checkEntries(bytes, from, to, depth + 1);
        } else if (tag == 'A') {
            int element = from;
            while (element < to) {
                element = checkValue(bytes, element, to, depth + 1);
            }
        }
        return to;
    }

    private static int requireWithin(long end, int limit) {
        if (end > limit) {
            throw ReplyCode.SYNTAX_ERROR.because("a field runs past the end of its table");
        }
        return (int) end;
    }

    private static int widthOf(byte tag) {
        return switch (tag) {
            case 'V' -> 0;
            case 't', 'b', 'B' -> 1;
            case 's', 'u' -> 2;
            case 'I', 'i', 'f' -> 4;
            case 'D' -> 5;
            case 'l', 'L', 'd', 'T' -> 8;
            case 'S', 'x', 'A', 'F' -> VARIABLE;
            default -> throw ReplyCode.SYNTAX_ERROR.because(String.format("unknown field type 0x%02x", tag));
        };
    }

    static int lengthAt(byte[] bytes, int at) {
        return ByteBuffer.wrap(bytes).getInt(at);
    }

    /** The offset just after the value at {@code at}. */
    static int valueEnd(byte[] bytes, int at) {
        int width = widthOf(bytes[at]);
        return at + 1 + (width == VARIABLE ? LENGTH_BYTES + lengthAt(bytes, at + 1) : width);
    }

    static Object decode(byte[] bytes, int at) {
        int end = valueEnd(bytes, at);
        int content = at + 1 + LENGTH_BYTES;
        ByteBuffer in = ByteBuffer.wrap(bytes, at + 1, end - at - 1);
        return switch (bytes[at]) {
            case 't' -> Boolean.valueOf(in.get() != 0);
            case 'b' -> Byte.valueOf(in.get());
            case 'B' -> Short.valueOf((short) Byte.toUnsignedInt(in.get()));
            case 's' -> Short.valueOf(in.getShort());
            case 'u' -> Integer.valueOf(Short.toUnsignedInt(in.getShort()));
            case 'I' -> Integer.valueOf(in.getInt());
            case 'i' -> Long.valueOf(Integer.toUnsignedLong(in.getInt()));
            case 'l', 'L' -> Long.valueOf(in.getLong());
            case 'f' -> Float.valueOf(in.getFloat());
            case 'd' -> Double.valueOf(in.getDouble());
            case 'D' -> BigDecimal.valueOf(in.getInt(at + 2), Byte.toUnsignedInt(in.get()));
            case 'T' -> Instant.ofEpochSecond(Long.remainderUnsigned(in.getLong(), Instant.MAX.getEpochSecond()));
            case 'S' -> new String(bytes, content, end - content, UTF_8);
            case 'x' -> in.position(content).slice().asReadOnlyBuffer();
            case 'A' -> decodeArray(bytes, content, end);
            case 'F' -> new FieldTable(bytes, content, end);
            default -> FieldTable.Void.VALUE;
        };
    }

    private static List<Object> decodeArray(byte[] bytes, int from, int to) {
        List<Object> elements = new ArrayList<>();
        for (int at = from; at < to; at = valueEnd(bytes, at)) {
            elements.add(decode(bytes, at));
        }
        return Collections.unmodifiableList(elements);
    }

    static byte[] encode(Object value) {
        if (value instanceof String text) {
            return variable('S', text.getBytes(UTF_8));
        } else if (value instanceof Boolean flag) {
            return fixed('t', flag ? 1 : 0);
        } else if (value instanceof Byte number) {
            return fixed('b', number);
        } else if (value instanceof Short number) {
            return fixed('s', number);
        } else if (value instanceof Integer number) {
            return fixed('I', number);
        } else if (value instanceof Long number) {
            return fixed('l', number);
        } else if (value instanceof Float number) {
            return fixed('f', Float.floatToRawIntBits(number));
        } else if (value instanceof Double number) {
            return fixed('d', Double.doubleToRawLongBits(number));
        } else if (value instanceof BigDecimal number) {
            return fixed('D', decimalBits(number));
        } else if (value instanceof Instant time) {
            return fixed('T', time.getEpochSecond());
        } else if (value instanceof ByteBuffer buffer) {
            return variable(
                    'x',
                    ByteBuffer.allocate(buffer.remaining())
                            .put(buffer.duplicate())
                            .array());
        } else if (value instanceof FieldTable table) {
            return variable('F', table.encoded());
        } else if (value instanceof List<?> elements) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            elements.forEach(element -> out.writeBytes(encode(element)));
            return variable('A', out.toByteArray());
        } else if (value instanceof FieldTable.Void) {
            return fixed('V', 0);
        }
        throw new IllegalArgumentException(
                "a field table cannot hold a " + value.getClass().getName());
    }

    private static long decimalBits(BigDecimal number) {
        if (number.scale() < 0 || number.scale() > 0xff) {
            throw new IllegalArgumentException("a field table cannot hold the scale of " + number);
        }
        return (long) number.scale() << Integer.SIZE
                | Integer.toUnsignedLong(number.unscaledValue().intValueExact());
    }

    private static byte[] fixed(char tag, long bits) {
        byte[] bytes = new byte[1 + widthOf((byte) tag)];
        bytes[0] = (byte) tag;
        for (int i = 1; i < bytes.length; i++) {
            bytes[i] = (byte) (bits >> (Byte.SIZE * (bytes.length - 1 - i)));
        }
        return bytes;
    }

    private static byte[] variable(char tag, byte[] content) {
        return ByteBuffer.allocate(1 + LENGTH_BYTES + content.length)
                .put((byte) tag)
                .putInt(content.length)
                .put(content)
                .array();
    }
}
