package io.warren.mirroring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.spi.election.Mandate;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.Slice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** This node's copy of a mirrored log: its local log, and in memory what that holds as of the last write, synced or not. */
final class Copy {
    private final ReplicatedLog log;
    private final Map<NoteName, Note> notes = new LinkedHashMap<>();
    private final KeyRanges live;
    private Lineage lineage;
    private KeyRanges added = new KeyRanges();

    /** Keys that are live on the master, and whose items are not here. */
    private KeyRanges lacking = new KeyRanges();

    private boolean dismissed;
    private long lastIndex;
    private long syncedIndex;

    /** @param keepsEarlier whether what the log held before the group began is what the group begins with */
    Copy(UUID group, ReplicatedLog log, Manifest stored, boolean keepsEarlier) {
        this.log = log;
        this.live = stored.live();
        stored.notes().forEach(note -> notes.put(NoteName.of(note), note));
        Lineage found = OwnNote.LINEAGE
                .among(stored.notes())
                .map(Lineage::read)
                .filter(own -> own.group().equals(group))
                .orElse(null);
        this.lineage = found == null ? Lineage.blank(group, 0) : found;
        if (found != null) {
            added = OwnNote.ADDED.keysAmong(stored.notes());
            lacking = OwnNote.LACKING.keysAmong(stored.notes()).without(live);
            dismissed = OwnNote.DISMISSED.among(stored.notes()).isPresent();
        } else if (!keepsEarlier && !(live.isEmpty() && notes.isEmpty())) {
            write(replacement(new KeyRanges(), List.of()));
        }
    }

    /** Zero if it has never followed or led. */
    long epoch() {
        return lineage.epoch();
    }

    /** Whether it has served by itself, and has not been merged since. */
    boolean isFork() {
        return lineage.isFork();
    }

    /** Whether what it confirmed as a fork would be kept if its queue turned out to be deleted. */
    boolean remembersFork() {
        return OwnNote.VIRTUAL_HOST.among(notes.values()).isPresent();
    }

    boolean isDismissed() {
        return dismissed;
    }

    long lastIndex() {
        return lastIndex;
    }

    long syncedIndex() {
        return syncedIndex;
    }

    boolean isSynced() {
        return lastIndex <= syncedIndex;
    }

    void synced(long index) {
        syncedIndex = index;
    }

    /** The set itself, which the caller must not change. */
    KeyRanges lacking() {
        return lacking;
    }

    Holdings holdings() {
        ItemIds held = lineage.identify(live);
        ItemIds seen = lineage.seen().copy();
        seen.add(lineage.branch(), added);
        seen.addAll(held);
        seen.removeAll(lineage.identify(lacking));
        return new Holdings(held, seen, isFork());
    }

    /** The log as its owner knows it. */
    Manifest manifest() {
        return new Manifest(
                live.copy(),
                notes.values().stream().filter(note -> !OwnNote.isOwn(note)).toList());
    }

    /** What {@link #install} takes. */
    void describe(Encoder out) {
        out.putKeys(live)
                .putList(
                        notes.values().stream()
                                .filter(note -> !OwnNote.VIRTUAL_HOST.is(note))
                                .toList(),
                        Encoder::putNote);
    }

    /** Makes this copy the first of an epoch. What it lacks is given up, until a copy that has it is merged. */
    long begin(Mandate mandate) {
        Batch batch = new Batch();
        if (lineage.epoch() < mandate.gapEpoch() || !lacking.isEmpty()) {
            batch.set(Note.GAP);
        }
        return begin(batch, mandate.epoch(), mandate.epoch());
    }

    /** The rest of the group may give up what this copy has and was never committed, so a fork always has a gap. */
    long fork(long branch, String virtualHost, KeyRanges givenUp) {
        Note host = OwnNote.VIRTUAL_HOST.of(new Encoder().putArray(virtualHost.getBytes(UTF_8)));
        // They count as lacking, not as settled: the other side may have confirmed them.
        lacking.addAll(givenUp);
        live.removeAll(givenUp);
        Batch batch = new Batch().set(Note.GAP).set(host);
        givenUp.forEach(batch::remove);
        return begin(batch, lineage.epoch(), branch);
    }

    private long begin(Batch batch, long epoch, long branch) {
        Holdings before = holdings();
        added = new KeyRanges();
        lacking = new KeyRanges();
        dismissed = false;
        return write(batch.set(new Lineage(lineage.group(), epoch, branch, before.live(), before.seen()).note())
                .set(OwnNote.ADDED.cleared())
                .set(OwnNote.LACKING.cleared())
                .set(OwnNote.DISMISSED.cleared()));
    }

    /** A batch that records more items as seen; an empty one if they all are. */
    Batch seeing(ItemIds ids) {
        Note changed = lineage.seeing(ids).note();
        return changed.equals(lineage.note()) ? new Batch() : new Batch().set(changed);
    }

    /** Takes on a master's state, and keeps the items that it has in common with it. */
    long install(Decoder description) {
        KeyRanges wanted = description.getKeys();
        List<Note> theirs = description.getList(Decoder::getNote);
        ItemIds wantedIds =
                Lineage.read(OwnNote.LINEAGE.among(theirs).orElseThrow()).identify(wanted);
        KeyRanges kept = lineage.identify(live).common(wantedIds).keys();
        KeyRanges missing = wanted.without(kept);
        long index = write(replacement(kept, theirs).set(OwnNote.LACKING.of(missing)));
        added = OwnNote.ADDED.keysAmong(theirs);
        lacking = missing;
        dismissed = false;
        return index;
    }

    /** Drops everything but the epoch. */
    long dismiss(long epoch) {
        added = new KeyRanges();
        lacking = new KeyRanges();
        dismissed = true;
        return write(replacement(
                new KeyRanges(),
                List.of(
                        Lineage.blank(lineage.group(), epoch).note(),
                        OwnNote.DISMISSED.of(new Encoder().putFlag(true)))));
    }

    private Batch replacement(KeyRanges kept, List<Note> newNotes) {
        Batch batch = new Batch();
        live.without(kept).forEach(batch::remove);
        Set<NoteName> staying = newNotes.stream().map(NoteName::of).collect(Collectors.toSet());
        notes.keySet().stream()
                .filter(name -> !staying.contains(name))
                .forEach(name -> batch.set(Note.cleared(name.kind(), name.id())));
        newNotes.forEach(batch::set);
        return batch;
    }

    /** Applies one of the master's batches, on the master or on a mirror. */
    long append(Batch batch) {
        if (!batch.added().isEmpty()) {
            batch.added().forEach(item -> added.add(item.key()));
            batch.set(OwnNote.ADDED.of(added));
        }
        return writeSparing(batch.removed(), batch);
    }

    /** Adds those of the items that are still lacking. */
    long fill(List<Slice> items) {
        Batch batch = new Batch();
        KeyRanges filled = new KeyRanges();
        for (Item item : items) {
            if (lacking.contains(item.key())) {
                batch.add(item);
                filled.add(item.key());
            }
        }
        return writeSparing(filled, batch);
    }

    private long writeSparing(KeyRanges noLongerLacking, Batch batch) {
        if (!lacking.isEmpty()) {
            lacking.removeAll(noLongerLacking);
            if (lacking.isEmpty()) {
                batch.set(OwnNote.LACKING.cleared());
            }
        }
        return write(batch);
    }

    private long write(Batch batch) {
        batch.added().forEach(item -> live.add(item.key()));
        live.removeAll(batch.removed());
        for (Note note : batch.notes()) {
            if (note.isCleared()) {
                notes.remove(NoteName.of(note));
            } else {
                notes.put(NoteName.of(note), note);
                lineage = OwnNote.LINEAGE.is(note) ? Lineage.read(note) : lineage;
            }
        }
        lastIndex = log.append(batch);
        return lastIndex;
    }

    void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        log.read(first, last, maxBytes, result);
    }

    /** As {@link #read}, but it gets the first item however large that is. */
    void readSome(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        log.read(first, last, maxBytes, found -> {
            if (found.withheldBytes() > 0) {
                readSome(first, last, found.withheldBytes(), result);
            } else {
                result.accept(found);
            }
        });
    }
}
