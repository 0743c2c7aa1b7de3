package io.warren.journal;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads and verifies the {@linkplain Frame records} of one segment through a window, which a record may outgrow. */
final class RecordReader implements AutoCloseable {
    private final FileHeader header;
    private final Disk.File file;
    private final ByteBuffer window;
    private long windowOffset;

    /** A record that passed its check. A direct {@code body} is part of the window, and valid only until the next read. */
    record Entry(byte type, long offset, int length, int checksum, ByteBuffer body) {
        long end() {
            return offset + length;
        }
    }

    RecordReader(Disk disk, Segment segment, ByteBuffer window) {
        header = segment.header;
        file = disk.open(segment.name);
        this.window = window.limit(0);
    }

    /** The record of a known length at {@code offset}, or null if it is not intact. Reads ahead as far as {@code horizon}. */
    @Nullable
    Entry read(long offset, int length, long horizon) {
        ByteBuffer bytes;
        if (length <= window.capacity()) {
            bytes = view(offset, length, horizon);
        } else {
            bytes = ByteBuffer.allocate(length);
            file.read(bytes, offset);
            bytes.flip();
        }
        int checked = length - Frame.CHECKSUM_BYTES;
        if (bytes.remaining() < length
                || bytes.getInt(checked) != header.bind(FileHeader.crc(bytes, 0, checked), offset)) {
            return null;
        }
        ByteBuffer body = bytes.slice(Frame.HEAD_BYTES, length - Frame.OVERHEAD);
        return new Entry(bytes.get(Integer.BYTES), offset, length, bytes.getInt(checked), body);
    }

    /**
     * The record at {@code offset}, or null if none is intact there. The bytes may be anything, so their length is not
     * trusted with memory. Of large items it gives only the start.
     */
    @Nullable
    Entry skim(long offset) {
        ByteBuffer head = view(offset, Frame.HEAD_BYTES, Long.MAX_VALUE);
        if (head.remaining() < Frame.HEAD_BYTES) {
            return null;
        }
        int bodyBytes = head.getInt();
        byte type = head.get();
        if (bodyBytes <= 0 || bodyBytes > Frame.MAX_BODY_BYTES) {
            return null;
        }
        int length = bodyBytes + Frame.OVERHEAD;
        if (length > window.capacity()) {
            Entry start = stream(type, offset, length);
            if (start == null || type == Frame.ITEMS) {
                return start;
            }
        }
        return read(offset, length, Long.MAX_VALUE);
    }

    private @Nullable Entry stream(byte type, long offset, int length) {
        if (offset + length > file.size()) {
            return null;
        }
        ByteBuffer start = ByteBuffer.allocate(ChangeCodec.ITEMS_HEAD_BYTES);
        start.put(view(offset + Frame.HEAD_BYTES, start.capacity(), Long.MAX_VALUE));
        CRC32C crc = new CRC32C();
        long checksumOffset = offset + length - Frame.CHECKSUM_BYTES;
        for (long at = offset; at < checksumOffset; at += window.capacity()) {
            crc.update(view(at, (int) Math.min(window.capacity(), checksumOffset - at), Long.MAX_VALUE));
        }
        int checksum =
                view(checksumOffset, Frame.CHECKSUM_BYTES, Long.MAX_VALUE).getInt();
        return checksum == header.bind((int) crc.getValue(), offset)
                ? new Entry(type, offset, length, checksum, start.flip())
                : null;
    }

    /** The highest synced offset that any group's end from {@code offset} on vouches for, or -1. Finds them by their salt. */
    long highestSyncedOffset(long offset) {
        long highest = -1;
        for (long at = findSalt(offset + Frame.HEAD_BYTES); at >= 0; at = findSalt(at + 1)) {
            Entry entry = read(at - Frame.HEAD_BYTES, Frame.OVERHEAD + Frame.COMMIT_BODY_BYTES, Long.MAX_VALUE);
            if (entry != null && Frame.endsGroup(entry.type())) {
                highest = Math.max(highest, entry.body().getLong(Long.BYTES));
            }
        }
        return highest;
    }

    private long findSalt(long from) {
        long salt = header.salt();
        long at = from;
        while (view(at, Long.BYTES, Long.MAX_VALUE).remaining() == Long.BYTES) {
            int lastStart = window.limit() - Long.BYTES;
            for (int index = (int) (at - windowOffset); index <= lastStart; index++) {
                if (window.getLong(index) == salt) {
                    return windowOffset + index;
                }
            }
            at = windowOffset + lastStart + 1;
        }
        return -1;
    }

    /** These bytes of the file, or fewer if it ends first. */
    private ByteBuffer view(long offset, int length, long horizon) {
        if (offset < windowOffset || offset + length > windowOffset + window.limit()) {
            window.clear().limit((int) Math.min(window.capacity(), Math.max(length, horizon - offset)));
            file.read(window, offset);
            window.flip();
            windowOffset = offset;
        }
        int from = (int) (offset - windowOffset);
        return window.slice(from, Math.min(length, window.limit() - from));
    }

    @Override
    public void close() {
        file.close();
    }
}
