package io.warren.mirroring;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.StorageException;
import java.util.UUID;

/**
 * Where a copy's items came from. It is a note of the log, and so is mirrored like any other.
 *
 * <pre>format(1) group(16) epoch(8) inherited seen</pre>
 *
 * @param epoch that of the last master which this copy followed or was
 * @param inherited the items that were live when that epoch began; any other key is of that epoch
 * @param seen what that master knows the fate of, from earlier epochs
 */
record Lineage(UUID group, long epoch, ItemIds inherited, ItemIds seen) {
    private static final byte FORMAT = 1;

    static Lineage blank(UUID group, long epoch) {
        return new Lineage(group, epoch, new ItemIds(), new ItemIds());
    }

    static Lineage read(Note note) {
        Decoder in = new Decoder(note.value());
        byte format = in.getByte();
        if (format != FORMAT) {
            throw new StorageException("a mirror has format " + format + ", and this release reads " + FORMAT);
        }
        return new Lineage(in.getId(), in.getLong(), ItemIds.read(in), ItemIds.read(in));
    }

    Note note() {
        Encoder out = new Encoder().putByte(FORMAT).putId(group).putLong(epoch);
        inherited.writeTo(out);
        seen.writeTo(out);
        return OwnNote.LINEAGE.of(out);
    }

    ItemIds identify(KeyRanges keys) {
        ItemIds ids = inherited.under(keys);
        ids.add(epoch, keys.without(inherited.keys()));
        return ids;
    }

    Lineage seeing(ItemIds more) {
        ItemIds all = seen.copy();
        all.addAll(more);
        return new Lineage(group, epoch, inherited, all);
    }
}
