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
 * <pre>format(1) group(16) epoch(8) branch(8) inherited seen</pre>
 *
 * @param epoch that of the last master which this copy followed or was
 * @param branch what stands for an epoch in the ids of new items: the epoch itself, or the number of a fork
 * @param inherited the items that were live when that branch began; any other key is of that branch
 * @param seen what that master knows the fate of, from earlier epochs
 */
record Lineage(UUID group, long epoch, long branch, ItemIds inherited, ItemIds seen) {
    /** Above any epoch. */
    static final long FIRST_FORK = 1L << 40;

    private static final byte FORMAT = 1;

    static Lineage blank(UUID group, long epoch) {
        return new Lineage(group, epoch, epoch, new ItemIds(), new ItemIds());
    }

    static Lineage read(Note note) {
        Decoder in = new Decoder(note.value());
        byte format = in.getByte();
        if (format != FORMAT) {
            throw new StorageException("a mirror has format " + format + ", and this release reads " + FORMAT);
        }
        return new Lineage(in.getId(), in.getLong(), in.getLong(), ItemIds.read(in), ItemIds.read(in));
    }

    Note note() {
        Encoder out = new Encoder().putByte(FORMAT).putId(group).putLong(epoch).putLong(branch);
        inherited.writeTo(out);
        seen.writeTo(out);
        return OwnNote.LINEAGE.of(out);
    }

    boolean isFork() {
        return branch != epoch;
    }

    ItemIds identify(KeyRanges keys) {
        ItemIds ids = inherited.under(keys);
        ids.add(branch, keys.without(inherited.keys()));
        return ids;
    }

    Lineage seeing(ItemIds more) {
        ItemIds all = seen.copy();
        all.addAll(more);
        return new Lineage(group, epoch, branch, inherited, all);
    }
}
