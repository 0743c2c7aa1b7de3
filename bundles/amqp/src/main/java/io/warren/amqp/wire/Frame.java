package io.warren.amqp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * A frame that has arrived, and a cursor over its payload. It points into the input buffer and is reused, so whoever keeps one
 * takes a {@link #copy()}.
 *
 * <pre>
 * u8 type | u16 channel | u32 size | payload | 0xCE
 * </pre>
 */
public final class Frame {
    public static final int METHOD = 1;
    public static final int HEADER = 2;
    public static final int BODY = 3;
    public static final int HEARTBEAT = 8;

    static final int PREFIX_BYTES = 7;
    static final int OVERHEAD_BYTES = PREFIX_BYTES + 1;
    static final byte END = (byte) 0xCE;

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final byte[] NOTHING = new byte[0];

    private byte[] bytes = NOTHING;
    private int type;
    private int channel;
    private int position;
    private int end;

    /**
     * Points at the frame that starts at {@code from}, if all of it is there.
     *
     * @throws BrokerException if what is there cannot be a frame, after which the stream cannot be followed
     */
    boolean wrap(byte[] source, int from, int to, int maxPayload) {
        if (to - from < PREFIX_BYTES) {
            return false;
        }
        type = source[from];
        channel = Short.toUnsignedInt((short) SHORT.get(source, from + 1));
        long size = Integer.toUnsignedLong((int) INT.get(source, from + 3));
        if ((type < METHOD || type > BODY) && type != HEARTBEAT) {
            throw ReplyCode.FRAME_ERROR.because("unknown frame type " + (type & 0xff));
        }
        if (size > maxPayload) {
            throw ReplyCode.FRAME_ERROR.because(
                    "frame of " + (size + OVERHEAD_BYTES) + " bytes is larger than frame_max, " + maxPayload);
        }
        if (to - from < size + OVERHEAD_BYTES) {
            return false;
        }
        bytes = source;
        position = from + PREFIX_BYTES;
        end = position + (int) size;
        if (source[end] != END) {
            throw ReplyCode.FRAME_ERROR.because("frame does not end with the frame-end marker");
        }
        return true;
    }

    /** Lets go of the input buffer. */
    void clear() {
        bytes = NOTHING;
    }

    /** The unread part, in a frame of its own. */
    public Frame copy() {
        Frame copy = new Frame();
        copy.type = type;
        copy.channel = channel;
        copy.bytes = Arrays.copyOfRange(bytes, position, end);
        copy.end = copy.bytes.length;
        return copy;
    }

    public int type() {
        return type;
    }

    public int channel() {
        return channel;
    }

    public int remaining() {
        return end - position;
    }

    /** Whether this unread frame is that method. */
    public boolean is(Method method) {
        return type == METHOD && remaining() >= Integer.BYTES && (int) INT.get(bytes, position) == method.id();
    }

    public Method method() {
        return Method.of(u16(), u16());
    }

    public int u8() {
        return bytes[take(1)] & 0xff;
    }

    public int u16() {
        return Short.toUnsignedInt((short) SHORT.get(bytes, take(Short.BYTES)));
    }

    public long u32() {
        return Integer.toUnsignedLong((int) INT.get(bytes, take(Integer.BYTES)));
    }

    public long u64() {
        return (long) LONG.get(bytes, take(Long.BYTES));
    }

    public Flags flags() {
        return new Flags(u8());
    }

    public String shortString() {
        int length = u8();
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, take(length), length))
                    .toString();
        } catch (CharacterCodingException e) {
            throw ReplyCode.FRAME_ERROR.because("Malformed UTF-8 in shortstr");
        }
    }

    public byte[] longString() {
        return bytes(u32());
    }

    public FieldTable table() {
        byte[] entries = longString();
        return entries.length == 0 ? FieldTable.EMPTY : FieldTable.decode(entries);
    }

    /** The size of the two short strings at the cursor. */
    public int sizeOfTwoShortStrings() {
        int start = position;
        take(u8());
        take(u8());
        int size = position - start;
        position = start;
        return size;
    }

    /** Passes over the next {@code length} bytes if they equal {@code known}, and says whether they did. */
    public boolean skipIfEqual(byte[] known, int length) {
        boolean equal = Arrays.equals(bytes, position, position + length, known, 0, known.length);
        if (equal) {
            position += length;
        }
        return equal;
    }

    public byte[] bytes(long length) {
        int from = take(length);
        return Arrays.copyOfRange(bytes, from, position);
    }

    public void copyRestTo(byte[] target, int offset) {
        int length = remaining();
        System.arraycopy(bytes, take(length), target, offset, length);
    }

    private int take(long length) {
        if (length > remaining()) {
            throw ReplyCode.FRAME_ERROR.because("a field runs past the end of its frame");
        }
        int from = position;
        position += (int) length;
        return from;
    }
}
