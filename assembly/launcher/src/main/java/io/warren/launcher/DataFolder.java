package io.warren.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A node's data folder, held by this process alone. The operating system lets go of it however the process ends. */
final class DataFolder implements Closeable {
    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static DataFolder claim(Path root) throws IOException, LaunchException {
        Path lockFile = root.resolve("warren.lock");
        FileChannel lock = FileChannel.open(lockFile, CREATE, WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new LaunchException("the data folder " + root + " is in use by process "
                    + Files.readString(lockFile).strip() + "; give each node a WARREN_DATA_DIR of its own");
        }
        lock.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(US_ASCII)));
        return new DataFolder(root, lock);
    }

    /**
     * Gives Karaf an empty base with a copy of the distribution's {@code etc}. Nothing of an earlier run is reused, so
     * neither an upgrade nor a crash can leave a bundle cache that is stale or half written.
     */
    Path freshKarafBase(Path home) throws IOException {
        Path base = root.resolve("karaf-scratch");
        Files.createDirectories(base);
        for (Path old :
                contents(base).stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(old);
        }
        Files.createDirectories(base.resolve("tmp"));
        Files.createDirectories(root.resolve("deploy"));
        for (Path original : contents(home.resolve("etc"))) {
            if (Files.isRegularFile(original)) {
                Path copy = base.resolve(home.relativize(original));
                Files.createDirectories(copy.getParent());
                // Files.copy would carry over the permissions of a read-only installation.
                Files.write(copy, Files.readAllBytes(original));
            }
        }
        return base;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            lock.truncate(0);
        }
    }

    private static List<Path> contents(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.skip(1).toList();
        }
    }
}
