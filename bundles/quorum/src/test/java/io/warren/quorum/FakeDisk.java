package io.warren.quorum;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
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
final class FakeDisk implements LogProvider {
    static final class Contents {
        final NavigableMap<Long, byte[]> items = new TreeMap<>();
        final Map<NoteName, Note> notes = new LinkedHashMap<>();
        final Set<Long> everHeld = new HashSet<>();

        /** Of any entry or snapshot so far. */
        long highestIndex;

        List<Note> on(Shelf shelf) {
            return notes.values().stream().filter(shelf::holds).toList();
        }
    }

    /** The serial number of each body that was ever synced here. */
    final Set<Long> syncedBodies = new HashSet<>();

    long syncMicros = 100;
    long bodiesWritten;
    long syncs;

    private final World world;
    private final Map<UUID, Contents> logs = new HashMap<>();
    private List<Runnable> requests = new ArrayList<>();
    private int unsyncedBatches;

    FakeDisk(World world) {
        this.world = world;
    }

    Contents contentsOf(UUID log) {
        return logs.computeIfAbsent(log, unused -> new Contents());
    }

    void cutPower() {
        requests.subList(0, world.random.nextInt(requests.size() + 1)).forEach(Runnable::run);
        world.reachIf(unsyncedBatches > 0, Milestone.UNSYNCED_WRITES_LOST);
        unsyncedBatches = 0;
        requests = new ArrayList<>();
        if (world.bug == World.Bug.DISK_FORGETS_EVERYTHING) {
            logs.clear();
        }
    }

    private void submit(Runnable request) {
        List<Runnable> group = requests;
        group.add(request);
        if (group.size() == 1) {
            world.after(syncMicros / 2 + world.random.nextLong(syncMicros), () -> sync(group));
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
            Violation.check(!closed, Violation.Invariant.CALLBACKS_KEEP_THEIR_ORDER, () -> "a write to a closed log");
            long index = ++lastIndex;
            Runnable report = () -> deliver(() -> listener.committed(index));
            unsyncedBatches++;
            submit(() -> write(batch));
            if (world.bug == World.Bug.DISK_REPEATS_ITS_LAST_REPORT) {
                submit(() -> repeat(index, report));
            }
            if (world.bug == World.Bug.DISK_REPORTS_BEFORE_THE_SYNC) {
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
                Violation.check(contents.everHeld.add(item.key()), Violation.Invariant.LOCAL_KEYS_ARE_NEW, item::key);
                byte[] body = Bytes.of(item.size(), item::writeTo);
                contents.items.put(item.key(), body);
                syncedBodies.add(History.serialOf(body));
                bodiesWritten++;
            }
            int held = contents.items.size();
            if (world.bug != World.Bug.DISK_IGNORES_REMOVALS) {
                Keys.forEach(
                        batch.removed(),
                        (first, last) ->
                                contents.items.subMap(first, true, last, true).clear());
            }
            world.reachIf(contents.items.size() < held, Milestone.BODIES_DELETED);
            for (Note note : batch.notes()) {
                boolean gone = note.isCleared() && world.bug != World.Bug.DISK_KEEPS_CLEARED_NOTES;
                contents.notes.compute(NoteName.of(note), (name, old) -> gone ? null : note);
                watchIndex(contents, note);
            }
        }

        /** A snapshot that lies beyond every entry has come from a leader. */
        private void watchIndex(Contents contents, Note note) {
            if (Shelf.ENTRY.holds(note)) {
                contents.highestIndex = Math.max(contents.highestIndex, note.id());
            } else if (Shelf.SNAPSHOT.holds(note)) {
                long index = Snapshot.read(new Decoder(note.value())).index();
                world.reachIf(index > contents.highestIndex && !contents.items.isEmpty(), Milestone.SNAPSHOT_INSTALLED);
                contents.highestIndex = Math.max(contents.highestIndex, index);
            }
        }

        @Override
        public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
            submit(() -> {
                ReadResult found = find(first, last, maxBytes);
                world.after(world.random.nextLong(syncMicros), () -> deliver(() -> result.accept(found)));
                if (world.bug == World.Bug.DISK_ANSWERS_READS_TWICE) {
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
                byte[] body = world.bug == World.Bug.DISK_MIXES_UP_BODIES
                        ? items.lastEntry().getValue()
                        : item.getValue();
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
                Manifest manifest = new Manifest(live, recoverNotes());
                deliver(() -> result.accept(manifest));
            });
        }

        private List<Note> recoverNotes() {
            List<Note> notes = new ArrayList<>(contentsOf(id).notes.values());
            notes.removeIf(Note::isCleared);
            if (world.bug == World.Bug.DISK_LOSES_THE_COUNT_OF_SPACES) {
                notes.removeIf(Shelf.SPACE_COUNT::holds);
            } else if (world.bug == World.Bug.DISK_CUTS_NOTES_SHORT) {
                notes.replaceAll(note -> new Note(note.kind(), note.id(), Arrays.copyOf(note.value(), 1)));
            }
            return notes;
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
