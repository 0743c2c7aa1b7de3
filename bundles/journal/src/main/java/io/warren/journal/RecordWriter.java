package io.warren.journal;

import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Appends {@linkplain Frame records} to a segment through one buffer, which a record may outgrow. */
final class RecordWriter implements ByteSink {
    private final FileHeader header;
    private final Disk.File file;
    private final ByteBuffer buffer;

    /** A second view of the buffer, whose position is how far the open record has gone into {@link #crc}. */
    private final ByteBuffer unchecked;

    private final CRC32C crc = new CRC32C();
    private long bufferOffset;
    private long recordOffset;
    private long syncedOffset;
    private long digest;

    /** Kept because it passes through an item's code, which might swallow it. */
    private @Nullable StorageException failure;

    /** A place between two records of the open group. */
    record Mark(long offset, long digest) {}

    /** Continues a file that is synced up to {@code offset}. */
    RecordWriter(FileHeader header, Disk.File file, long offset, ByteBuffer buffer) {
        this.header = header;
        this.file = file;
        this.buffer = buffer.clear();
        unchecked = buffer.duplicate();
        bufferOffset = offset;
        syncedOffset = offset;
    }

    long offset() {
        return bufferOffset + buffer.position();
    }

    boolean isSynced() {
        return offset() == syncedOffset;
    }

    Mark mark() {
        return new Mark(offset(), digest);
    }

    /** Abandons what followed the mark. Some of it may stay in the file, but no group's digest will cover it. */
    void rewind(Mark mark) {
        checkNotFailed();
        bufferOffset = Math.min(bufferOffset, mark.offset());
        buffer.position((int) (mark.offset() - bufferOffset));
        digest = mark.digest();
    }

    void beginRecord(byte type, long bodyBytes) {
        if (bodyBytes > Frame.MAX_BODY_BYTES) {
            throw new IllegalArgumentException(bodyBytes + " bytes are too many for one record");
        }
        recordOffset = offset();
        crc.reset();
        unchecked.clear().position(buffer.position());
        putInt((int) bodyBytes);
        putByte(type);
    }

    void endRecord() {
        updateCrc();
        int checksum = header.bind((int) crc.getValue(), recordOffset);
        putInt(checksum);
        digest = Frame.digest(digest, checksum);
    }

    /** Ends the group with a COMMIT or a SEAL, and returns once it is durable. */
    void endGroup(byte type) {
        beginRecord(type, Frame.COMMIT_BODY_BYTES);
        putLong(header.salt());
        putLong(syncedOffset);
        putLong(digest);
        endRecord();
        flush();
        file.sync();
        syncedOffset = offset();
        digest = 0;
    }

    @Override
    public void putByte(int value) {
        makeRoom(Byte.BYTES).put((byte) value);
    }

    @Override
    public void putInt(int value) {
        makeRoom(Integer.BYTES).putInt(value);
    }

    @Override
    public void putLong(long value) {
        makeRoom(Long.BYTES).putLong(value);
    }

    @Override
    public void putBytes(byte[] bytes) {
        putBytes(bytes, 0, bytes.length);
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int length) {
        int done = 0;
        while (done < length) {
            int count = Math.min(length - done, makeRoom(1).remaining());
            buffer.put(bytes, offset + done, count);
            done += count;
        }
    }

    private ByteBuffer makeRoom(int bytes) {
        if (buffer.remaining() < bytes) {
            updateCrc();
            flush();
        }
        return buffer;
    }

    private void updateCrc() {
        crc.update(unchecked.limit(buffer.position()));
    }

    private void flush() {
        checkNotFailed();
        try {
            file.write(buffer.slice(0, buffer.position()), bufferOffset);
        } catch (StorageException e) {
            failure = e;
            throw e;
        }
        bufferOffset = offset();
        buffer.clear();
        unchecked.clear();
    }

    private void checkNotFailed() {
        if (failure != null) {
            throw failure;
        }
    }
}
