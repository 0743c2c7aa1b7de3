package io.warren.quorum;

import static java.util.Objects.requireNonNull;

import io.microraft.RaftEndpoint;
import io.microraft.model.log.LogEntry;
import io.microraft.model.log.RaftGroupMembersView;
import io.microraft.model.log.SnapshotChunk;
import io.microraft.model.persistence.RaftEndpointPersistentState;
import io.microraft.model.persistence.RaftTermPersistentState;
import io.microraft.persistence.RaftStore;
import io.microraft.persistence.RestoredRaftState;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A replica's state in its local log. Against {@link RaftStore}'s contract nothing here waits for the disk; instead, whatever depends
 * on a write is held back with {@link Ledger#afterSync}.
 */
final class LogStore implements RaftStore {
    final Ledger ledger;
    final Identity identity;
    final Bodies bodies;

    private final OwnerNotes notes;

    /** Those after the snapshot. */
    private final List<LogEntry> entries = new ArrayList<>();

    private final Snapshot beginning;
    private Snapshot snapshot;
    private long appliedIndex;

    LogStore(Ledger ledger, Manifest manifest, List<UUID> founders) {
        this.ledger = ledger;
        identity = new Identity(ledger, manifest);
        bodies = new Bodies(ledger, manifest);
        notes = new OwnerNotes(ledger, manifest);
        List<RaftEndpoint> founding =
                founders.stream().<RaftEndpoint>map(Endpoint::founder).toList();
        beginning = new Snapshot(0, 0, Snapshot.members(0, founding, founding));
        snapshot = beginning;
        Shelf.SNAPSHOT.forEach(manifest, (id, in) -> snapshot = Snapshot.read(in));
        Shelf.ENTRY.forEach(
                manifest, (index, in) -> entries.add(Messages.entry(index, in.getInt(), Operations.read(in))));
        appliedIndex = snapshot.index();
    }

    RestoredRaftState restore() {
        Endpoint self = requireNonNull(identity.endpoint());
        return new RestoredRaftState(
                Messages.MODELS
                        .createRaftEndpointPersistentStateBuilder()
                        .setLocalEndpoint(self)
                        .setVoting(snapshot.members().getVotingMembers().contains(self))
                        .build(),
                beginning.members(),
                Messages.MODELS
                        .createRaftTermPersistentStateBuilder()
                        .setTerm(identity.term())
                        .setVotedFor(identity.vote())
                        .build(),
                snapshot.toEntry(),
                List.copyOf(entries));
    }

    /**
     * Deletes the bodies that committed entries remove. No follower needs them: whoever leads later has those entries too, and so
     * never reads them.
     */
    void applyThrough(long commitIndex) {
        for (; appliedIndex < commitIndex; appliedIndex++) {
            LogEntry entry = entries.get(countThrough(appliedIndex));
            bodies.remove(0, entry.getTerm(), Change.in(entry).removed);
            bodies.forgetSpaces(identity.term());
        }
    }

    /** The owner's view of a log whose changes are all applied. */
    Manifest manifest() {
        KeyRanges live = new KeyRanges();
        bodies.keysByTerm().values().forEach(keys -> live.addAll(keys));
        return new Manifest(live, notes());
    }

    /** The owner's notes after the last entry. */
    List<Note> notes() {
        return notes.after(entries);
    }

    Offer offer() {
        Map<Integer, KeyRanges> keys = bodies.keysByTerm();
        for (LogEntry entry : entries) {
            KeyRanges ofTerm = keys.get(entry.getTerm());
            if (ofTerm != null) {
                ofTerm.removeAll(Change.in(entry).added);
            }
        }
        return new Offer(snapshot, keys, notes.after(List.of()));
    }

    /** Replaces the whole log, in one atomic write, with a snapshot whose bodies have been fetched. */
    void install(Offer offer) {
        forget(entries);
        bodies.retainOnly(offer.keysByTerm());
        notes.replaceWith(offer.notes());
        appliedIndex = offer.snapshot().index();
        record(offer.snapshot(), ledger.urgently());
    }

    /** Leaves nothing but the identity. */
    void discard() {
        install(new Offer(beginning, Map.of(), List.of()));
        bodies.forgetSpaces(Integer.MAX_VALUE);
    }

    /** Folds the entries up to a committed one into the snapshot. */
    void compact(Snapshot newer) {
        applyThrough(newer.index());
        List<LogEntry> folded = entries.subList(0, countThrough(newer.index()));
        notes.absorb(folded);
        forget(folded);
        record(newer, ledger.eventually());
    }

    private void record(Snapshot newer, Batch batch) {
        snapshot = newer;
        batch.set(Shelf.SNAPSHOT.note(0, newer.writeTo(new Encoder())));
        bodies.forgetSpaces(identity.term());
    }

    private void forget(List<LogEntry> part) {
        part.forEach(entry -> ledger.eventually().set(Shelf.ENTRY.cleared(entry.getIndex())));
        part.clear();
    }

    private int countThrough(long index) {
        return Math.toIntExact(index - snapshot.index());
    }

    @Override
    public void persistAndFlushTerm(RaftTermPersistentState state) {
        identity.promise(state.getTerm(), state.getVotedFor());
    }

    @Override
    public void persistLogEntries(List<LogEntry> appended) {
        for (LogEntry entry : appended) {
            Change change = Change.in(entry);
            if (!change.added.isEmpty()) {
                bodies.add(entry.getTerm(), change.added, requireNonNull(change.bodies));
            }
            Encoder value = Operations.write(new Encoder().putInt(entry.getTerm()), entry.getOperation());
            ledger.urgently().set(Shelf.ENTRY.note(entry.getIndex(), value));
            entries.add(entry);
        }
    }

    @Override
    public void truncateLogEntriesFrom(long index) {
        List<LogEntry> truncated = entries.subList(countThrough(index - 1), entries.size());
        truncated.forEach(entry -> bodies.remove(entry.getTerm(), entry.getTerm(), Change.in(entry).added));
        forget(truncated);
    }

    @Override
    public void persistSnapshotChunk(SnapshotChunk chunk) {
        compact(new Snapshot(chunk.getIndex(), chunk.getTerm(), chunk.getGroupMembersView()));
    }

    @Override
    public void persistAndFlushLocalEndpoint(RaftEndpointPersistentState state) {
        // The identity has the endpoint, and the members tell whether it votes.
    }

    @Override
    public void persistAndFlushInitialGroupMembers(RaftGroupMembersView members) {
        // The owner names the founders whenever it opens the log.
    }

    @Override
    public void truncateLogEntriesUntil(long index) {
        // The snapshot has dropped them.
    }

    @Override
    public void deleteSnapshotChunks(long index, int count) {
        // A snapshot is never stored in part.
    }

    @Override
    public void flush() {
        // The ledger writes when the worker's batch ends.
    }
}
