package io.warren.journal;

import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.util.List;
import java.util.UUID;

/** What one record does to a log. The same changes build the catalog while the journal runs and when it recovers. */
sealed interface Change {
    UUID log();

    /** Items were added, or moved here by compaction. */
    record Stored(UUID log, Extent extent) implements Change {}

    record Amended(UUID log, KeyRanges removed, List<Note> notes) implements Change {}

    record Deleted(UUID log) implements Change {}
}
