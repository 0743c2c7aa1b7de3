package io.warren.mirroring;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;

/**
 * What a copy has, and what it knows the fate of.
 *
 * @param seen the items that are live here, were removed, were merged under other keys, or were never committed
 */
record Holdings(ItemIds live, ItemIds seen, boolean forked) {
    static Holdings read(Decoder in) {
        return new Holdings(ItemIds.read(in), ItemIds.read(in), in.getFlag());
    }

    void writeTo(Encoder out) {
        live.writeTo(out);
        seen.writeTo(out);
        out.putFlag(forked);
    }
}
