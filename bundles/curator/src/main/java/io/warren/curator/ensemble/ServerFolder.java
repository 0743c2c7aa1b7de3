package io.warren.curator.ensemble;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.curator.roster.VoterConfig;
import io.warren.curator.roster.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.zookeeper.common.AtomicFileOutputStream;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.persistence.Util;

/** The one server's files that a node keeps: snapshots, logs, and the lists of voters that ZooKeeper writes beside them. */
public final class ServerFolder {
    private static final String OWNER = "owner";
    private static final String CONFIG = "zoo.cfg";
    private static final String VOTERS = CONFIG + ".dynamic.";
    private static final Pattern COMMITTED = Pattern.compile(Pattern.quote(VOTERS) + "(\\p{XDigit}+)");
    private static final int SNAPSHOTS_KEPT = 3;

    private final Path path;
    private final UUID cluster;

    public ServerFolder(Path dataDir, UUID cluster) {
        this.path = dataDir.resolve("zookeeper");
        this.cluster = cluster;
    }

    /** Replaces whatever is there with an empty server, whose id must never have been used. */
    public void create(long serverId, VoterConfig voters) throws IOException {
        delete();
        FileTxnSnapLog log = openLog();
        try {
            log.save(new DataTree(), new ConcurrentHashMap<>(), true);
        } finally {
            log.close();
        }
        write(CONFIG, new byte[0]);
        write(VOTERS + Long.toHexString(voters.version()), voters.lines().getBytes(UTF_8));
        write(OWNER, Wire.encode(out -> {
            Wire.writeId(out, cluster);
            out.writeLong(serverId);
        }));
    }

    public void delete() throws IOException {
        Files.deleteIfExists(path.resolve(OWNER));
        FileUtils.deleteDirectory(path.toFile());
    }

    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public String toString() {
        return path.toString();
    }

    long serverId() throws IOException {
        return Wire.decode(Files.readAllBytes(path.resolve(OWNER)), in -> {
            if (!Wire.readId(in).equals(cluster)) {
                throw new IllegalStateException("it belongs to another cluster");
            }
            return in.readLong();
        });
    }

    FileTxnSnapLog openLog() throws IOException {
        return new FileTxnSnapLog(path.toFile(), path.toFile());
    }

    /** ZooKeeper names the lists of voters after this file. Nothing is read from it, as it holds absolute paths. */
    String configFile() {
        return path.resolve(CONFIG).toString();
    }

    String committedVoters() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            String version = Long.toHexString(files.map(file -> COMMITTED.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .mapToLong(name -> Long.parseLong(name.group(1), 16))
                    .max()
                    .orElseThrow(() -> new IOException("it has no list of voters")));
            return Files.readString(path.resolve(VOTERS + version)) + "\nversion=" + version;
        }
    }

    Optional<String> proposedVoters() throws IOException {
        Path file = path.resolve(VOTERS + "next");
        return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
    }

    /** ZooKeeper's own purge prints to standard output, which is the operator's. */
    static void purge(FileTxnSnapLog log) throws IOException {
        List<File> snapshots = log.findNValidSnapshots(SNAPSHOTS_KEPT);
        if (snapshots.size() < SNAPSHOTS_KEPT) {
            return;
        }
        long oldest = Util.getZxidFromName(snapshots.get(SNAPSHOTS_KEPT - 1).getName(), "snapshot");
        List<File> needed = List.of(log.getSnapshotLogs(oldest));
        for (File file : FileUtils.listFiles(log.getSnapDir(), null, false)) {
            long zxid = Math.max(
                    Util.getZxidFromName(file.getName(), "snapshot"), Util.getZxidFromName(file.getName(), "log"));
            if (zxid >= 0 && zxid < oldest && !needed.contains(file)) {
                Files.delete(file.toPath());
            }
        }
    }

    private void write(String name, byte[] content) throws IOException {
        try (AtomicFileOutputStream out =
                new AtomicFileOutputStream(path.resolve(name).toFile())) {
            out.write(content);
        }
    }
}
