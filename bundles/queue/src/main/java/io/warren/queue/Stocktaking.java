package io.warren.queue;

import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReplicatedLog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Puts a queue's notes right after a {@linkplain Note#GAP gap}, by reading every message that its log still has. Nothing is known of what
 * the lost master did, so all messages may have been delivered, and no id counts as seen: a resend may be of a message that is missing.
 */
final class Stocktaking {
    private static final int READ_BYTES = 512 * 1024;

    private final ReplicatedLog log;
    private final Manifest manifest;
    private final Consumer<List<Note>> done;
    private final KeyRanges spared = new KeyRanges();
    private final Map<Integer, Tally> keptByPriority = new HashMap<>();
    private final Map<Long, KeyRanges> deadByNote = new HashMap<>();
    private final Map<Long, Tally> deadBytesByNote = new HashMap<>();

    /** @param done takes every note that the queue is to have, and a cleared one for each that it is not */
    Stocktaking(ReplicatedLog log, Manifest manifest, Consumer<List<Note>> done) {
        this.log = log;
        this.manifest = manifest;
        this.done = done;
    }

    void start() {
        for (Note note : NoteKind.ownersAmong(manifest.notes())) {
            if (NoteKind.of(note) == NoteKind.SPARED) {
                spared.addAll(KeyRanges.of(NoteKind.numbersIn(note)));
            } else if (NoteKind.of(note) == NoteKind.DEAD) {
                deadByNote.put(
                        note.id(), DeadKeys.keysIn(NoteKind.numbersIn(note)).common(manifest.live()));
            }
        }
        readFrom(0, READ_BYTES);
    }

    private void readFrom(long key, int bytes) {
        log.read(key, KeyRanges.HIGHEST, bytes, result -> {
            result.items().forEach(item -> count(QueuedMessage.read(item)));
            if (result.through() < KeyRanges.HIGHEST) {
                readFrom(result.through() + 1, Math.max(READ_BYTES, result.withheldBytes()));
            } else {
                done.accept(NoteKind.ownersAmong(manifest.notes()).stream()
                        .map(this::corrected)
                        .toList());
            }
        });
    }

    private void count(QueuedMessage message) {
        long key = message.key();
        if (message.kept() || spared.contains(key)) {
            keptByPriority
                    .computeIfAbsent(Lane.priorityOf(key), unused -> new Tally())
                    .add(message.bodySize());
        }
        for (DeathReason reason : DeathReason.values()) {
            long note = DeadKeys.noteOf(key, reason);
            KeyRanges dead = deadByNote.get(note);
            if (dead != null && dead.contains(key)) {
                deadBytesByNote.computeIfAbsent(note, unused -> new Tally()).add(message.bodySize());
            }
        }
    }

    private Note corrected(Note note) {
        Note cleared = Note.cleared(note.kind(), note.id());
        return switch (NoteKind.of(note)) {
            case LANE -> Lane.recounted(note, keptByPriority.getOrDefault((int) note.id(), new Tally()));
            case DEAD ->
                deadBytesByNote.containsKey(note.id())
                        ? DeadKeys.note(
                                note.id(),
                                deadBytesByNote.get(note.id()).bytes(),
                                Objects.requireNonNull(deadByNote.get(note.id())))
                        : cleared;
            case SEEN -> cleared;
            case RETURNS -> manifest.live().contains(note.id()) ? note : cleared;
            case SPARED -> note;
        };
    }
}
