package io.warren.journal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.warren.spi.storage.StorageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A real folder that only its owner can read and only one journal can use. */
final class FileDisk implements Disk, AutoCloseable {
    private static final String LOCK = "lock";
    private static final FileAttribute<?> PRIVATE_FOLDER = permissions("rwx------");
    private static final FileAttribute<?> PRIVATE_FILE = permissions("rw-------");

    /** The JDK passes a heap buffer through a native one of the same size, which it then keeps. */
    private static final int MAX_TRANSFER = 1 << 20;

    /** Closing any channel to a file drops the whole process's lock on it, so a second one must never be opened. */
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileStore store;
    private final FileChannel lock;

    FileDisk(Path path) {
        folder = attempt(
                "create", path, () -> createDurably(path.toAbsolutePath()).toRealPath());
        store = attempt("examine", folder, () -> Files.getFileStore(folder));
        if (!IN_USE.add(folder)) {
            throw inUse();
        }
        try {
            lock = attempt("lock", folder, this::acquireLock);
        } catch (StorageException e) {
            IN_USE.remove(folder);
            throw e;
        }
    }

    private static FileAttribute<?> permissions(String permissions) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
    }

    private static Path createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createDurably(parent);
            Files.createDirectories(folder, PRIVATE_FOLDER);
            sync(parent);
        }
        return folder;
    }

    private FileChannel acquireLock() throws IOException {
        FileChannel channel = FileChannel.open(folder.resolve(LOCK), Set.of(CREATE, WRITE), PRIVATE_FILE);
        try {
            if (channel.tryLock() == null) {
                throw inUse();
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private StorageException inUse() {
        return new StorageException("The journal in " + folder + " is in use by another node");
    }

    @Override
    public List<String> list() {
        return attempt("list", folder, () -> {
            try (Stream<Path> files = Files.list(folder)) {
                return files.map(file -> file.getFileName().toString()).toList();
            }
        });
    }

    @Override
    public File create(String name) {
        return new OpenFile(folder.resolve(name), Set.of(CREATE, TRUNCATE_EXISTING, READ, WRITE));
    }

    @Override
    public File open(String name) {
        return new OpenFile(folder.resolve(name), Set.of(READ, WRITE));
    }

    @Override
    public void rename(String from, String to) {
        Path source = folder.resolve(from);
        perform("rename", source, () -> Files.move(source, folder.resolve(to), StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public void deleteIfExists(String name) {
        Path file = folder.resolve(name);
        perform("delete", file, () -> Files.deleteIfExists(file));
    }

    @Override
    public void syncDirectory() {
        sync(folder);
    }

    private static void sync(Path directory) {
        perform("sync", directory, () -> {
            try (FileChannel channel = FileChannel.open(directory, READ)) {
                channel.force(true);
            }
        });
    }

    @Override
    public long freeBytes() {
        return attempt("examine", folder, store::getUsableSpace);
    }

    @Override
    public String pathOf(String name) {
        return folder.resolve(name).toString();
    }

    @Override
    public void close() {
        try {
            perform("unlock", folder, lock::close);
        } finally {
            IN_USE.remove(folder);
        }
    }

    private interface Query<T> {
        T run() throws IOException;
    }

    private interface Action {
        void run() throws IOException;
    }

    private static <T> T attempt(String verb, Path path, Query<T> query) {
        try {
            return query.run();
        } catch (IOException e) {
            throw new StorageException("The journal could not " + verb + " " + path + ": " + e, e);
        }
    }

    private static void perform(String verb, Path path, Action action) {
        attempt(verb, path, () -> {
            action.run();
            return true;
        });
    }

    private static final class OpenFile implements File {
        private final Path path;
        private final FileChannel channel;

        OpenFile(Path path, Set<OpenOption> options) {
            this.path = path;
            channel = attempt("open", path, () -> FileChannel.open(path, options, PRIVATE_FILE));
        }

        @Override
        public void read(ByteBuffer target, long offset) {
            perform("read", path, () -> {
                long base = offset - target.position();
                while (target.hasRemaining()) {
                    int count = channel.read(nextTransfer(target), base + target.position());
                    if (count < 0) {
                        return;
                    }
                    target.position(target.position() + count);
                }
            });
        }

        @Override
        public void write(ByteBuffer source, long offset) {
            perform("write", path, () -> {
                long base = offset - source.position();
                while (source.hasRemaining()) {
                    int count = channel.write(nextTransfer(source), base + source.position());
                    source.position(source.position() + count);
                }
            });
        }

        private static ByteBuffer nextTransfer(ByteBuffer buffer) {
            return buffer.slice(buffer.position(), Math.min(buffer.remaining(), MAX_TRANSFER));
        }

        @Override
        public void sync() {
            perform("sync", path, () -> channel.force(false));
        }

        @Override
        public long size() {
            return attempt("examine", path, channel::size);
        }

        @Override
        public void close() {
            perform("close", path, channel::close);
        }
    }
}
