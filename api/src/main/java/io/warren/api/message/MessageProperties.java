package io.warren.api.message;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message's properties as an AMQP content header carries them: 16 bits that say which are present, then those in order.
 * They are checked once and then decoded only on request.
 */
public final class MessageProperties {
    private enum Shape {
        TEXT,
        TABLE,
        OCTET,
        TIME
    }

    private enum Field {
        CONTENT_TYPE(Shape.TEXT),
        CONTENT_ENCODING(Shape.TEXT),
        HEADERS(Shape.TABLE),
        DELIVERY_MODE(Shape.OCTET),
        PRIORITY(Shape.OCTET),
        CORRELATION_ID(Shape.TEXT),
        REPLY_TO(Shape.TEXT),
        EXPIRATION(Shape.TEXT),
        MESSAGE_ID(Shape.TEXT),
        TIMESTAMP(Shape.TIME),
        TYPE(Shape.TEXT),
        USER_ID(Shape.TEXT),
        APP_ID(Shape.TEXT),
        CLUSTER_ID(Shape.TEXT);

        private final Shape shape;

        Field(Shape shape) {
            this.shape = shape;
        }

        @SuppressWarnings("EnumOrdinal") // The protocol fixes this order.
        int flag() {
            return 0x8000 >> ordinal();
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What {@link #timeToLive()} gives for a message without an expiration. */
    public static final long NO_EXPIRATION = -1;

    /** The longest time to live, in milliseconds: ten years. */
    public static final long MAX_TIME_TO_LIVE = 315_360_000_000L;

    private static final Field[] FIELDS = Field.values();
    private static final int FLAG_BYTES = 2;
    private static final int UNKNOWN_FLAGS = 0b11;
    private static final int PERSISTENT = 2;

    public static final MessageProperties NONE = decode(new byte[FLAG_BYTES]);

    private final byte[] encoded;
    private final int flags;
    private final int deliveryMode;

    private MessageProperties(byte[] encoded) {
        this.encoded = encoded;
        this.flags = flagsOf(encoded);
        this.deliveryMode = octet(Field.DELIVERY_MODE, 1);
    }

    /**
     * The properties in these bytes, which nobody may change afterwards.
     *
     * @throws BrokerException if they are malformed
     */
    public static MessageProperties decode(byte[] encoded) {
        if (encoded.length < FLAG_BYTES || (flagsOf(encoded) & UNKNOWN_FLAGS) != 0) {
            throw malformed();
        }
        int flags = flagsOf(encoded);
        int at = FLAG_BYTES;
        for (Field field : FIELDS) {
            if ((flags & field.flag()) != 0) {
                at = checkField(encoded, field, at);
            }
        }
        if (at != encoded.length) {
            throw malformed();
        }
        return new MessageProperties(encoded);
    }

    /** Properties that {@link #encoded()} gave earlier and that a checksum has protected since. They are not checked again. */
    public static MessageProperties restore(byte[] encoded) {
        return new MessageProperties(encoded);
    }

    /**
     * The properties of these names, which are those of {@link #toMap()}. Other names are ignored.
     *
     * @throws BrokerException if a value does not suit its property
     */
    public static MessageProperties of(Map<String, ?> values) {
        MessageProperties properties = NONE;
        for (Field field : FIELDS) {
            Object value = values.get(field.label());
            if (value != null) {
                properties = properties.replace(field, encode(field, FieldTable.widen(value)));
            }
        }
        return decode(properties.encoded);
    }

    private static byte[] encode(Field field, Object value) {
        if (field.shape == Shape.TEXT && value instanceof String text) {
            return ShortStrings.encode(text);
        } else if (field.shape == Shape.TABLE && value instanceof FieldTable table) {
            byte[] entries = table.encoded();
            return ByteBuffer.allocate(Integer.BYTES + entries.length)
                    .putInt(entries.length)
                    .put(entries)
                    .array();
        } else if (field.shape == Shape.OCTET && value instanceof Long number && number >= 0 && number <= 0xff) {
            return new byte[] {number.byteValue()};
        } else if (field.shape == Shape.TIME && value instanceof Long seconds) {
            return ByteBuffer.allocate(Long.BYTES).putLong(seconds).array();
        }
        String expected = switch (field.shape) {
            case TEXT -> "a string";
            case TABLE -> "a table";
            case OCTET -> "an integer from 0 to 255";
            case TIME -> "an integer";
        };
        throw ReplyCode.PRECONDITION_FAILED.because("property " + field.label() + " must be " + expected);
    }

    /** The properties that are present, under names such as {@code content_type}. A timestamp is a number of seconds. */
    public Map<String, Object> toMap() {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Field field : FIELDS) {
            if (has(field)) {
                values.put(
                        field.label(),
                        switch (field.shape) {
                            case TEXT -> ShortStrings.decode(encoded, offsetOf(field));
                            case TABLE -> headers();
                            case OCTET -> Integer.valueOf(octet(field, 0));
                            case TIME -> Long.valueOf(ByteBuffer.wrap(encoded).getLong(offsetOf(field)));
                        });
            }
        }
        return values;
    }

    private static int checkField(byte[] encoded, Field field, int at) {
        int leading = field.shape == Shape.TABLE ? Integer.BYTES : 1;
        if (at + leading > encoded.length || at + sizeAt(encoded, field, at) > encoded.length) {
            throw malformed();
        }
        int end = at + (int) sizeAt(encoded, field, at);
        if (field.shape == Shape.TABLE) {
            FieldCodec.checkEntries(encoded, at + leading, end, 1);
        }
        return end;
    }

    private static BrokerException malformed() {
        return ReplyCode.SYNTAX_ERROR.because("message properties do not match their flags");
    }

    /** The encoded properties themselves, which the caller must not change. */
    public byte[] encoded() {
        return encoded;
    }

    /** 1 for transient, which is also the default, and 2 for persistent. */
    public int deliveryMode() {
        return deliveryMode;
    }

    public boolean isPersistent() {
        return deliveryMode == PERSISTENT;
    }

    /** From 0, which is also the default, to 255. */
    public int priority() {
        return octet(Field.PRIORITY, 0);
    }

    public FieldTable headers() {
        if (!has(Field.HEADERS)) {
            return FieldTable.EMPTY;
        }
        int at = offsetOf(Field.HEADERS);
        return new FieldTable(encoded, at + Integer.BYTES, at + (int) sizeAt(encoded, Field.HEADERS, at));
    }

    public @Nullable String replyTo() {
        return text(Field.REPLY_TO);
    }

    public @Nullable String userId() {
        return text(Field.USER_ID);
    }

    public @Nullable String expiration() {
        return text(Field.EXPIRATION);
    }

    /**
     * The expiration in milliseconds, or {@link #NO_EXPIRATION}.
     *
     * @throws BrokerException if it is not a number from zero to {@link #MAX_TIME_TO_LIVE}
     */
    public long timeToLive() {
        String expiration = expiration();
        if (expiration == null) {
            return NO_EXPIRATION;
        }
        try {
            long millis = Long.parseLong(expiration);
            if (millis < 0 || millis > MAX_TIME_TO_LIVE) {
                throw invalidExpiration(expiration);
            }
            return millis;
        } catch (NumberFormatException e) {
            throw invalidExpiration(expiration);
        }
    }

    private static BrokerException invalidExpiration(String expiration) {
        return ReplyCode.PRECONDITION_FAILED.because(
                "invalid expiration '" + expiration + "': expected milliseconds from 0 to " + MAX_TIME_TO_LIVE);
    }

    public MessageProperties withHeaders(FieldTable headers) {
        return replace(Field.HEADERS, encode(Field.HEADERS, headers));
    }

    public MessageProperties withPersistence(boolean persistent) {
        return replace(Field.DELIVERY_MODE, new byte[] {(byte) (persistent ? PERSISTENT : 1)});
    }

    public MessageProperties withPriority(int priority) {
        return replace(Field.PRIORITY, encode(Field.PRIORITY, (long) priority));
    }

    public MessageProperties withReplyTo(String replyTo) {
        return replace(Field.REPLY_TO, ShortStrings.encode(replyTo));
    }

    /** These properties with another expiration, or with none for null. */
    public MessageProperties withExpiration(@Nullable String expiration) {
        return replace(Field.EXPIRATION, expiration == null ? new byte[0] : ShortStrings.encode(expiration));
    }

    private MessageProperties replace(Field field, byte[] value) {
        int from = offsetOf(field);
        int to = has(field) ? from + (int) sizeAt(encoded, field, from) : from;
        return new MessageProperties(ByteBuffer.allocate(encoded.length - (to - from) + value.length)
                .putShort((short) (value.length == 0 ? flags & ~field.flag() : flags | field.flag()))
                .put(encoded, FLAG_BYTES, from - FLAG_BYTES)
                .put(value)
                .put(encoded, to, encoded.length - to)
                .array());
    }

    private boolean has(Field field) {
        return (flags & field.flag()) != 0;
    }

    private int octet(Field field, int absent) {
        return has(field) ? encoded[offsetOf(field)] & 0xff : absent;
    }

    private @Nullable String text(Field field) {
        return has(field) ? ShortStrings.decode(encoded, offsetOf(field)) : null;
    }

    /** Where the field is, or would go. */
    private int offsetOf(Field field) {
        int at = FLAG_BYTES;
        for (int i = 0; FIELDS[i] != field; i++) {
            if (has(FIELDS[i])) {
                at += (int) sizeAt(encoded, FIELDS[i], at);
            }
        }
        return at;
    }

    private static long sizeAt(byte[] encoded, Field field, int at) {
        return switch (field.shape) {
            case TEXT -> ShortStrings.end(encoded, at) - at;
            case TABLE -> Integer.BYTES + Integer.toUnsignedLong(FieldCodec.lengthAt(encoded, at));
            case OCTET -> 1;
            case TIME -> Long.BYTES;
        };
    }

    private static int flagsOf(byte[] encoded) {
        return (encoded[0] & 0xff) << Byte.SIZE | (encoded[1] & 0xff);
    }
}
