package io.warren.simulator;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** A node's local logs. Requests wait for the next sync, and a power cut keeps a prefix of them. */
public class FakeDisk implements LogProvider {
    public static final class Contents {
        public final NavigableMap<Long, byte[]> items = new TreeMap<>();
        public final Map<NoteName, Note> notes = new LinkedHashMap<>();
    }

    /** What no owner of a log may do. */
    public enum Misuse {
        WRITE_TO_A_CLOSED_LOG,
        LIVE_KEY_ADDED
    }

    /** The milestones that every simulation must get its disks to. */
    public enum Ordeal {
        UNSYNCED_WRITES_LOST,
        BODIES_DELETED
    }

    public long syncMicros = 100;
    public long bodiesWritten;
    public long syncs;

    protected final World world;

    private final Map<UUID, Contents> logs = new HashMap<>();
    private List<Runnable> requests = new ArrayList<>();
    private int unsyncedBatches;
    private long stalledUntil;

    public FakeDisk(World world) {
        this.world = world;
    }

    public Contents contentsOf(UUID log) {
        return logs.computeIfAbsent(log, unused -> new Contents());
    }

    /** Holds up the syncs that have yet to begin. */
    public void stall(long duration) {
        stalledUntil = world.now() + duration;
    }

    public void cutPower() {
        requests.subList(0, world.random.nextInt(requests.size() + 1)).forEach(Runnable::run);
        world.reachIf(unsyncedBatches > 0, Ordeal.UNSYNCED_WRITES_LOST);
        unsyncedBatches = 0;
        requests = new ArrayList<>();
        if (world.has(Bug.DISK_FORGETS_EVERYTHING)) {
            logs.clear();
        }
    }

    /** Hears of each batch once it is on the disk. */
    protected void synced(UUID log, Batch batch) {}

    protected List<Note> recoverNotes(UUID log) {
        List<Note> notes = new ArrayList<>(contentsOf(log).notes.values());
        notes.removeIf(Note::isCleared);
        if (world.has(Bug.DISK_CUTS_NOTES_SHORT)) {
            notes.replaceAll(note -> new Note(note.kind(), note.id(), Arrays.copyOf(note.value(), 1)));
        }
        return notes;
    }

    private void submit(Runnable request) {
        List<Runnable> group = requests;
        group.add(request);
        if (group.size() == 1) {
            long start = Math.max(world.now(), stalledUntil);
            world.at(start + syncMicros / 2 + world.random.nextLong(syncMicros), () -> sync(group));
        }
    }

    private void sync(List<Runnable> group) {
        if (group == requests) {
            syncs++;
            requests = new ArrayList<>();
            group.forEach(Runnable::run);
        }
    }

    @Override
    public ReplicatedLog open(UUID id, Executor owner, LogListener listener) {
        Log log = new Log(id, owner, listener);
        log.snapshot(manifest -> listener.leading(1, manifest));
        return log;
    }

    @Override
    public Set<UUID> storedLogs() {
        return Set.copyOf(logs.keySet());
    }

    @Override
    public void delete(UUID id) {
        submit(() -> logs.remove(id));
    }

    private final class Log implements ReplicatedLog {
        private final UUID id;
        private final Executor owner;
        private final LogListener listener;
        private long lastIndex;
        private boolean closed;

        Log(UUID id, Executor owner, LogListener listener) {
            this.id = id;
            this.owner = owner;
            this.listener = listener;
        }

        private void deliver(Runnable callback) {
            owner.execute(() -> {
                if (!closed) {
                    callback.run();
                }
            });
        }

        @Override
        public long append(Batch batch) {
            Violation.check(!closed, Misuse.WRITE_TO_A_CLOSED_LOG, () -> id);
            long index = ++lastIndex;
            Runnable report = () -> deliver(() -> listener.committed(index));
            unsyncedBatches++;
            submit(() -> write(batch));
            if (world.has(Bug.DISK_REPEATS_ITS_LAST_REPORT)) {
                submit(() -> repeat(index, report));
            }
            if (world.has(Bug.DISK_REPORTS_BEFORE_THE_SYNC)) {
                report.run();
            } else {
                submit(report);
            }
            return index;
        }

        private void repeat(long index, Runnable report) {
            if (index == lastIndex) {
                report.run();
                world.after(World.SECOND, () -> repeat(index, report));
            }
        }

        private void write(Batch batch) {
            unsyncedBatches--;
            Contents contents = contentsOf(id);
            for (Item item : batch.added()) {
                byte[] body = Bytes.of(item.size(), item::writeTo);
                boolean wasFree = contents.items.put(item.key(), body) == null;
                Violation.check(wasFree || world.has(Bug.DISK_IGNORES_REMOVALS), Misuse.LIVE_KEY_ADDED, item::key);
                bodiesWritten++;
            }
            int held = contents.items.size();
            if (!world.has(Bug.DISK_IGNORES_REMOVALS)) {
                batch.removed()
                        .forEach((first, last) ->
                                contents.items.subMap(first, true, last, true).clear());
            }
            world.reachIf(contents.items.size() < held, Ordeal.BODIES_DELETED);
            for (Note note : batch.notes()) {
                boolean gone = note.isCleared() && !world.has(Bug.DISK_KEEPS_CLEARED_NOTES);
                contents.notes.compute(NoteName.of(note), (name, old) -> gone ? null : note);
            }
            synced(id, batch);
        }

        @Override
        public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
            submit(() -> {
                ReadResult found = find(first, last, maxBytes);
                world.after(world.random.nextLong(syncMicros), () -> deliver(() -> result.accept(found)));
                if (world.has(Bug.DISK_ANSWERS_READS_TWICE)) {
                    deliver(() -> result.accept(found));
                }
            });
        }

        private ReadResult find(long first, long last, int maxBytes) {
            NavigableMap<Long, byte[]> items = contentsOf(id).items;
            List<StoredItem> found = new ArrayList<>();
            int bytes = 0;
            for (Map.Entry<Long, byte[]> item :
                    items.subMap(first, true, last, true).entrySet()) {
                byte[] body =
                        world.has(Bug.DISK_MIXES_UP_BODIES) ? items.lastEntry().getValue() : item.getValue();
                if (bytes >= maxBytes || (body.length > SMALL_ITEM_BYTES && bytes + body.length > maxBytes)) {
                    return new ReadResult(found, item.getKey() - 1, found.isEmpty() ? body.length : 0);
                }
                found.add(new StoredItem(item.getKey(), ByteBuffer.wrap(body)));
                bytes += body.length;
            }
            return new ReadResult(found, last);
        }

        @Override
        public void snapshot(Consumer<Manifest> result) {
            submit(() -> {
                KeyRanges live = new KeyRanges();
                contentsOf(id).items.keySet().forEach(live::add);
                Manifest manifest = new Manifest(live, recoverNotes(id));
                deliver(() -> result.accept(manifest));
            });
        }

        @Override
        public boolean isReplicated() {
            return false;
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
