package io.warren.quorum;

import io.microraft.model.log.LogEntry;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a log entry does to the owner's log. It names its bodies, and carries them only while they are on their way. */
final class Change {
    /** What a leader begins its term with. */
    static final Change NOTHING = of(new KeyRanges(), new KeyRanges(), List.of(), 0);

    final KeyRanges added;

    /** Only keys that were live, so that a late removal cannot hit what was added after it. */
    final KeyRanges removed;

    /** What the bodies take in a frame. */
    final long bodyBytes;

    final byte[] encoded;

    @Nullable
    List<Item> bodies;

    private Change(KeyRanges added, KeyRanges removed, long bodyBytes, byte[] encoded) {
        this.added = added;
        this.removed = removed;
        this.bodyBytes = bodyBytes;
        this.encoded = encoded;
    }

    static Change of(KeyRanges added, KeyRanges removed, Collection<Note> notes, long bodyBytes) {
        Encoder out = new Encoder().putKeys(added).putKeys(removed).putLong(bodyBytes);
        return new Change(
                added, removed, bodyBytes, out.putList(notes, Encoder::putNote).toArray());
    }

    static Change decode(byte[] encoded) {
        Decoder in = new Decoder(encoded);
        return new Change(in.getKeys(), in.getKeys(), in.getLong(), encoded);
    }

    /** A change of members changes nothing for the owner. */
    static Change in(LogEntry entry) {
        return entry.getOperation() instanceof Change change ? change : NOTHING;
    }

    List<Note> notes() {
        Decoder in = new Decoder(encoded);
        in.getKeys();
        in.getKeys();
        in.getLong();
        return in.getList(Decoder::getNote);
    }
}
