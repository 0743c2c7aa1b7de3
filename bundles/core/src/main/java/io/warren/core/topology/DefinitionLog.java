package io.warren.core.topology;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The durable changes to the definitions, numbered, in a log of their own. A snapshot is an entry that holds everything and
 * replaces all before it. Its one thread waits for the log in each call.
 */
final class DefinitionLog implements LogListener {
    /** Random ids have other version bits, so no queue's can equal this. */
    static final UUID ID = new UUID(0, 1);

    private static final int FEWEST_CHANGES_BETWEEN_SNAPSHOTS = 1000;

    private final BlockingQueue<Runnable> callbacks = new LinkedBlockingQueue<>();
    private final ReplicatedLog log;
    private @Nullable KeyRanges recovered;
    private @Nullable StorageException failure;
    private long committedIndex;
    private long nextNumber;
    private long changesHeld;
    private long changesInSnapshot;

    DefinitionLog(LogProvider provider) {
        this.log = provider.open(ID, callbacks::add, this);
    }

    void replay(Consumer<Change> apply) {
        await(() -> recovered != null);
        KeyRanges live = Objects.requireNonNull(recovered);
        if (live.isEmpty()) {
            return;
        }
        long last = live.last(live.rangeCount() - 1);
        List<ReadResult> read = new ArrayList<>(1);
        log.read(0, last, Integer.MAX_VALUE, read::add);
        await(() -> !read.isEmpty());
        for (StoredItem entry : read.get(0).items()) {
            List<Change> changes = ChangeCodec.decode(entry.payload());
            changes.forEach(apply);
            changesInSnapshot = changesHeld == 0 ? changes.size() : changesInSnapshot;
            changesHeld += changes.size();
        }
        if (read.get(0).through() != last) {
            throw new StorageException("the definitions are too large to read");
        }
        nextNumber = last + 1;
    }

    boolean isEmpty() {
        return nextNumber == 0;
    }

    /** Returns once the changes are committed, all or none. */
    void append(List<Change> changes) {
        commit(new Batch(), changes);
        changesHeld += changes.size();
    }

    /** Snapshots come at intervals that grow with their size, so they cost each change a constant amount. */
    boolean isSnapshotDue() {
        return changesHeld > 2 * changesInSnapshot + FEWEST_CHANGES_BETWEEN_SNAPSHOTS;
    }

    void snapshot(List<Change> everything) {
        commit(new Batch().remove(0, nextNumber - 1), everything);
        changesInSnapshot = everything.size();
        changesHeld = everything.size();
    }

    void close() {
        log.close();
    }

    private void commit(Batch batch, List<Change> changes) {
        byte[] entry = ChangeCodec.encode(changes);
        // An entry that could not be read back would keep the node from ever starting again.
        ChangeCodec.decode(ByteBuffer.wrap(entry));
        long index = log.append(batch.add(Item.of(nextNumber++, entry)));
        await(() -> committedIndex >= index);
    }

    private void await(BooleanSupplier condition) {
        try {
            while (failure == null && !condition.getAsBoolean()) {
                callbacks.take().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = new StorageException("interrupted while waiting for the definitions log", e);
        }
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        recovered = manifest.live();
    }

    @Override
    public void committed(long index) {
        committedIndex = index;
    }

    @Override
    public void deposed(long epoch) {
        failure = new StorageException("this node no longer leads the definitions log");
    }

    @Override
    public void failed(StorageException cause) {
        failure = cause;
    }
}
