package io.warren.core.topology;

import io.warren.spi.cluster.SharedLog;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.BlockingLog;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The node's own copy of the definitions: numbered entries, each a list of changes, in a log of their own. A snapshot is an entry
 * that holds everything and replaces all before it. In a cluster, a note says how far into the cluster's history the copy reaches.
 */
final class DefinitionLog {
    private static final int FEWEST_CHANGES_BETWEEN_SNAPSHOTS = 1000;

    /** Its value is the history's id and the entry's number: 24 bytes. */
    private static final byte POSITION_NOTE = 1;

    private final BlockingLog log;
    private long nextNumber;
    private long changesHeld;
    private long changesInSnapshot;

    DefinitionLog(LogProvider provider) {
        this.log = new BlockingLog(provider, BlockingLog.DEFINITIONS);
    }

    /** Null if the copy was never part of a cluster. */
    SharedLog.@Nullable Position position() {
        return log.manifest().notes().stream()
                .filter(note -> note.kind() == POSITION_NOTE)
                .map(note -> ByteBuffer.wrap(note.value()))
                .map(value -> new SharedLog.Position(new UUID(value.getLong(), value.getLong()), value.getLong()))
                .findAny()
                .orElse(null);
    }

    void replay(Consumer<List<Change>> apply) {
        for (StoredItem entry : log.readAll()) {
            List<Change> changes = ChangeCodec.decode(entry.payload());
            apply.accept(changes);
            changesInSnapshot = nextNumber == 0 ? changes.size() : changesInSnapshot;
            changesHeld += changes.size();
            nextNumber = entry.key() + 1;
        }
    }

    boolean isEmpty() {
        return nextNumber == 0;
    }

    /** Returns once the changes are committed, all or none. */
    void append(List<Change> changes, SharedLog.@Nullable Position position) {
        commit(new Batch(), changes, position);
        changesHeld += changes.size();
    }

    /** Counts changes that a RAM node does not store, since they bring the cluster's next snapshot nearer all the same. */
    void skip(List<Change> changes) {
        changesHeld += changes.size();
    }

    /** Snapshots come at intervals that grow with their size, so they cost each change a constant amount. */
    boolean isSnapshotDue() {
        return changesHeld > 2 * changesInSnapshot + FEWEST_CHANGES_BETWEEN_SNAPSHOTS;
    }

    void snapshot(List<Change> everything, SharedLog.@Nullable Position position) {
        commit(isEmpty() ? new Batch() : new Batch().remove(0, nextNumber - 1), everything, position);
        changesInSnapshot = everything.size();
        changesHeld = everything.size();
    }

    void close() {
        log.close();
    }

    private void commit(Batch batch, List<Change> changes, SharedLog.@Nullable Position position) {
        if (position != null) {
            byte[] value = ByteBuffer.allocate(3 * Long.BYTES)
                    .putLong(position.history().getMostSignificantBits())
                    .putLong(position.history().getLeastSignificantBits())
                    .putLong(position.number())
                    .array();
            batch.set(new Note(POSITION_NOTE, 0, value));
        }
        byte[] entry = ChangeCodec.encodeChecked(changes);
        log.commit(batch.add(Item.of(nextNumber++, entry)));
    }
}
