package io.warren.core.topology;

import io.warren.core.host.Placement;
import io.warren.spi.storage.StorageException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A single node's history, which is in its journal and holds only what outlives a restart. */
final class LocalHistory implements History {
    private final Contents contents;
    private final DefinitionLog log;
    private final String nodeName;

    LocalHistory(Contents contents, DefinitionLog log, String nodeName) {
        this.contents = contents;
        this.log = log;
        this.nodeName = nodeName;
    }

    @Override
    public void recover() {
        if (log.position() != null) {
            throw new StorageException(
                    "this data folder belongs to a cluster; start the node with its WARREN_CLUSTER_SECRET");
        }
        log.replay(changes -> contents.apply(broughtHome(changes, nodeName)));
    }

    /** A single node may change its name between starts, and its queues are its own all the same. */
    static List<Change> broughtHome(List<Change> changes, String nodeName) {
        return changes.stream()
                .map(change -> change instanceof Change.AddQueue add
                                && !add.queue().placement().isReplicated()
                        ? new Change.AddQueue(add.host(), add.queue().placed(Placement.on(nodeName)))
                        : change)
                .toList();
    }

    @Override
    public boolean catchUp() {
        return log.isEmpty();
    }

    @Override
    public CompletableFuture<Void> commit(List<Change> changes) {
        List<Change> durable = Subjects.select(changes, contents, Subjects.Subject::survivesRestart);
        if (!durable.isEmpty()) {
            log.append(durable, null);
        }
        contents.apply(changes);
        if (log.isSnapshotDue()) {
            log.snapshot(contents.snapshot(Subjects.Subject::survivesRestart), null);
        }
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void begin() {
        if (log.isEmpty()) {
            log.append(List.of(), null);
        }
    }

    @Override
    public void close() {
        log.close();
    }
}
