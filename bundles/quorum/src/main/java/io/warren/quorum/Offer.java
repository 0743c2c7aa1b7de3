package io.warren.quorum;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A snapshot as it travels: everything but the bodies, which the receiver fetches. */
record Offer(Snapshot snapshot, Map<Integer, KeyRanges> keysByTerm, List<Note> notes) {
    static Offer read(Decoder in) {
        Snapshot snapshot = Snapshot.read(in);
        Map<Integer, KeyRanges> keys = new TreeMap<>();
        for (int left = in.getInt(); left > 0; left--) {
            keys.put(in.getInt(), in.getKeys());
        }
        return new Offer(snapshot, keys, in.getList(Decoder::getNote));
    }

    void writeTo(Encoder out) {
        snapshot.writeTo(out).putInt(keysByTerm.size());
        keysByTerm.forEach((term, keys) -> out.putInt(term).putKeys(keys));
        out.putList(notes, Encoder::putNote);
    }
}
