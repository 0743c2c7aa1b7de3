package io.warren.quorum;

import io.microraft.model.log.LogEntry;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The owner's notes as of the snapshot. Each has a slot in the local log, so a snapshot writes only those that changed. */
final class OwnerNotes {
    private record Slot(long number, Note note) {}

    private final Ledger ledger;
    private final Map<NoteName, Slot> slots = new LinkedHashMap<>();
    private long nextSlot;

    OwnerNotes(Ledger ledger, Manifest manifest) {
        this.ledger = ledger;
        Shelf.OWNER.forEach(manifest, (number, in) -> {
            Note note = in.getNote();
            slots.put(NoteName.of(note), new Slot(number, note));
            nextSlot = number + 1;
        });
    }

    /** The notes as they are after some entries that follow the snapshot. */
    List<Note> after(List<LogEntry> entries) {
        Map<NoteName, Note> notes = new LinkedHashMap<>();
        slots.forEach((name, slot) -> notes.put(name, slot.note()));
        notes.putAll(setBy(entries));
        return notes.values().stream()
                .filter(note -> !note.isCleared())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    void absorb(List<LogEntry> entries) {
        setBy(entries).values().forEach(this::set);
    }

    void replaceWith(List<Note> notes) {
        slots.values().forEach(slot -> ledger.eventually().set(Shelf.OWNER.cleared(slot.number())));
        slots.clear();
        notes.forEach(this::set);
    }

    private static Map<NoteName, Note> setBy(List<LogEntry> entries) {
        Map<NoteName, Note> latest = new LinkedHashMap<>();
        entries.forEach(entry -> Change.in(entry).notes().forEach(note -> latest.put(NoteName.of(note), note)));
        return latest;
    }

    private void set(Note note) {
        NoteName name = NoteName.of(note);
        Slot old = slots.remove(name);
        if (!note.isCleared()) {
            long number = old == null ? nextSlot++ : old.number();
            slots.put(name, new Slot(number, note));
            ledger.eventually().set(Shelf.OWNER.note(number, new Encoder().putNote(note)));
        } else if (old != null) {
            ledger.eventually().set(Shelf.OWNER.cleared(old.number()));
        }
    }
}
