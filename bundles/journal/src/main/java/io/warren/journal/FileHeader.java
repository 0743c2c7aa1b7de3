package io.warren.journal;

import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * The start of a segment, and of the checkpoint, where it names the segment that replay begins in.
 *
 * <pre>
 * | "WRNJ" 4 | version 4 | generation 8 | salt 8 | CRC32C 4 |
 * </pre>
 *
 * @param generation the segment's number, which is never used twice
 * @param salt a random number that clients never see, so that no message body can pass for a record
 */
record FileHeader(long generation, long salt) {
    static final int BYTES = 28;
    static final int VERSION = 1;

    private static final int MAGIC = 0x57524E4A;
    private static final int CHECKED_BYTES = BYTES - Integer.BYTES;

    static FileHeader read(Disk disk, String name, Disk.File file) {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES);
        file.read(bytes, 0);
        if (bytes.flip().remaining() < BYTES || bytes.getInt() != MAGIC) {
            throw disk.damage(name, 0, "it has no journal header");
        }
        int version = bytes.getInt();
        if (version != VERSION) {
            throw new StorageException("The journal file " + disk.pathOf(name) + " has format version " + version
                    + ", and this release of Warren reads only version " + VERSION);
        }
        FileHeader header = new FileHeader(bytes.getLong(), bytes.getLong());
        if (bytes.getInt() != crc(bytes, 0, CHECKED_BYTES)) {
            throw disk.damage(name, 0, "its header fails its checksum");
        }
        return header;
    }

    ByteBuffer encode() {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES);
        bytes.putInt(MAGIC).putInt(VERSION).putLong(generation).putLong(salt);
        return bytes.putInt(crc(bytes, 0, CHECKED_BYTES)).flip();
    }

    /** Ties a CRC to this segment and one place in it, so that stale or misplaced bytes fail their check. */
    int bind(int crc, long offset) {
        long mixed = (salt ^ (generation << 40) ^ offset) * 0x9E3779B97F4A7C15L;
        return crc ^ (int) (mixed >>> 32);
    }

    static int crc(ByteBuffer bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(from, length));
        return (int) crc.getValue();
    }
}
