package io.warren.journal;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A real disk whose file syncs are counted, and take 2 ms longer. */
record SlowDisk(FileDisk real, AtomicInteger syncs) implements Disk {
    @Override
    public List<String> list() {
        return real.list();
    }

    @Override
    public File create(String name) {
        return new SlowFile(real.create(name), syncs);
    }

    @Override
    public File open(String name) {
        return new SlowFile(real.open(name), syncs);
    }

    @Override
    public void rename(String from, String to) {
        real.rename(from, to);
    }

    @Override
    public void deleteIfExists(String name) {
        real.deleteIfExists(name);
    }

    @Override
    public void syncDirectory() {
        real.syncDirectory();
    }

    @Override
    public long freeBytes() {
        return real.freeBytes();
    }

    @Override
    public String pathOf(String name) {
        return real.pathOf(name);
    }

    private record SlowFile(File real, AtomicInteger syncs) implements File {
        @Override
        public void read(ByteBuffer target, long offset) {
            real.read(target, offset);
        }

        @Override
        public void write(ByteBuffer source, long offset) {
            real.write(source, offset);
        }

        @Override
        public void sync() {
            syncs.incrementAndGet();
            LockSupport.parkNanos(2_000_000);
            real.sync();
        }

        @Override
        public long size() {
            return real.size();
        }

        @Override
        public void close() {
            real.close();
        }
    }
}
