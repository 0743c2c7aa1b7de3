package io.warren.journal;

import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A disk in memory that knows what is synced, and can show what a power cut might leave of the rest. */
final class SimulatedDisk implements Disk {
    enum Operation {
        CREATE,
        READ,
        WRITE,
        SYNC,
        RENAME,
        DELETE,
        SYNC_DIRECTORY
    }

    /** Called before each operation. If it throws, the operation fails; a failed sync loses the writes that it was for. */
    BiConsumer<Operation, String> beforeOperation = (operation, name) -> {};

    /** Syncs of these files, or of the directory, which is called "", do nothing. */
    Predicate<String> ignoresSync = name -> false;

    long capacity = Long.MAX_VALUE;
    long bytesWritten;

    private final Map<String, Inode> names = new TreeMap<>();
    private final Map<String, Inode> syncedNames = new TreeMap<>();
    private final List<Consumer<Map<String, Inode>>> unsyncedNaming = new ArrayList<>();

    private record Write(int offset, byte[] bytes) {
        static final Write TRUNCATION = new Write(-1, new byte[0]);

        byte[] applyTo(byte[] content, int from, int to) {
            if (offset < 0) {
                return bytes;
            }
            byte[] result = Arrays.copyOf(content, Math.max(content.length, offset + to));
            System.arraycopy(bytes, from, result, offset + from, to - from);
            return result;
        }

        byte[] applyTo(byte[] content) {
            return applyTo(content, 0, bytes.length);
        }
    }

    /** Its arrays never change, so disks can share them. */
    private static final class Inode {
        final List<Write> unsynced = new ArrayList<>();
        byte[] visible;
        byte[] synced;

        Inode(byte[] content) {
            visible = content;
            synced = content;
        }

        void write(Write write) {
            visible = write.applyTo(visible);
            unsynced.add(write);
        }

        void sync() {
            unsynced.forEach(write -> synced = write.applyTo(synced));
            unsynced.clear();
            synced = Arrays.copyOf(synced, visible.length);
        }

        /** Each write is torn into pieces of random size, and each piece survives or not. */
        Inode afterPowerCut(Random random, double survival) {
            byte[] content = synced;
            for (Write write : unsynced) {
                int from = 0;
                do {
                    int to = Math.min(write.bytes.length, from + 1 + random.nextInt(96));
                    if (random.nextDouble() < survival) {
                        content = write.applyTo(content, from, to);
                    }
                    from = to;
                } while (from < write.bytes.length);
            }
            return new Inode(content);
        }
    }

    /** A new disk, with all that is synced on this one and a random part of the rest. */
    SimulatedDisk afterPowerCut(Random random) {
        double survival = new double[] {0, 0.5, 0.9, 1}[random.nextInt(4)];
        Map<String, Inode> surviving = new TreeMap<>(syncedNames);
        unsyncedNaming.stream().filter(change -> random.nextBoolean()).forEach(change -> change.accept(surviving));
        SimulatedDisk after = new SimulatedDisk();
        surviving.forEach((name, inode) -> after.names.put(name, inode.afterPowerCut(random, survival)));
        after.syncedNames.putAll(after.names);
        after.ignoresSync = ignoresSync;
        return after;
    }

    byte[] content(String name) {
        return inode(name).visible.clone();
    }

    void replaceContent(String name, byte[] content) {
        names.put(name, new Inode(content));
    }

    void flipBit(String name, long offset) {
        byte[] content = content(name);
        content[(int) offset] ^= 0x10;
        replaceContent(name, content);
    }

    long usedBytes() {
        return names.values().stream().mapToLong(inode -> inode.visible.length).sum();
    }

    private Inode inode(String name) {
        Inode inode = names.get(name);
        if (inode == null) {
            throw new StorageException("no such file: " + name);
        }
        return inode;
    }

    private void changeNames(Consumer<Map<String, Inode>> change) {
        change.accept(names);
        unsyncedNaming.add(change);
    }

    @Override
    public List<String> list() {
        return List.copyOf(names.keySet());
    }

    @Override
    public File create(String name) {
        beforeOperation.accept(Operation.CREATE, name);
        if (names.containsKey(name)) {
            inode(name).write(Write.TRUNCATION);
        } else {
            Inode inode = new Inode(new byte[0]);
            changeNames(directory -> directory.put(name, inode));
        }
        return open(name);
    }

    @Override
    public File open(String name) {
        return new OpenFile(name, inode(name));
    }

    @Override
    public void rename(String from, String to) {
        beforeOperation.accept(Operation.RENAME, from);
        Inode inode = inode(from);
        changeNames(directory -> {
            directory.remove(from, inode);
            directory.put(to, inode);
        });
    }

    @Override
    public void deleteIfExists(String name) {
        if (names.containsKey(name)) {
            beforeOperation.accept(Operation.DELETE, name);
            changeNames(directory -> directory.remove(name));
        }
    }

    @Override
    public void syncDirectory() {
        beforeOperation.accept(Operation.SYNC_DIRECTORY, "");
        if (!ignoresSync.test("")) {
            syncedNames.clear();
            syncedNames.putAll(names);
            unsyncedNaming.clear();
        }
    }

    @Override
    public long freeBytes() {
        return capacity - usedBytes();
    }

    @Override
    public String pathOf(String name) {
        return name;
    }

    private final class OpenFile implements File {
        private final String name;
        private final Inode inode;

        OpenFile(String name, Inode inode) {
            this.name = name;
            this.inode = inode;
        }

        @Override
        public void read(ByteBuffer target, long offset) {
            beforeOperation.accept(Operation.READ, name);
            if (offset < size()) {
                target.put(inode.visible, (int) offset, (int) Math.min(target.remaining(), size() - offset));
            }
        }

        @Override
        public void write(ByteBuffer source, long offset) {
            beforeOperation.accept(Operation.WRITE, name);
            if (offset + source.remaining() - size() > freeBytes()) {
                throw new StorageException("no space left for " + name);
            }
            bytesWritten += source.remaining();
            inode.write(new Write((int) offset, ChangeCodec.readBytes(source, source.remaining())));
        }

        @Override
        public void sync() {
            try {
                beforeOperation.accept(Operation.SYNC, name);
            } catch (StorageException e) {
                inode.unsynced.clear();
                throw e;
            }
            if (!ignoresSync.test(name)) {
                inode.sync();
            }
        }

        @Override
        public long size() {
            return inode.visible.length;
        }

        @Override
        public void close() {}
    }
}
