package io.warren.journal;

import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The journal's folder. A file's contents are durable once the file is synced, and its name once the directory is; until
 * then a power cut may keep any part of them. Every failure is a {@link StorageException} that names the file.
 */
interface Disk {
    List<String> list();

    /** Opens a file, which is created if it is absent and emptied if it is not. */
    File create(String name);

    File open(String name);

    /** Renames in one step, replacing any file called {@code to}. */
    void rename(String from, String to);

    void deleteIfExists(String name);

    void syncDirectory();

    long freeBytes();

    /** Where an operator finds the file. */
    String pathOf(String name);

    default StorageException damage(String name, long offset, String what) {
        return new StorageException(
                "The journal file " + pathOf(name) + " is damaged at offset " + offset + ": " + what);
    }

    /** Used by one thread at a time. */
    interface File extends AutoCloseable {
        /** Fills {@code target}, or as much of it as the file has bytes for. */
        void read(ByteBuffer target, long offset);

        /** Writes all that remains of {@code source}. */
        void write(ByteBuffer source, long offset);

        void sync();

        long size();

        @Override
        void close();
    }
}
