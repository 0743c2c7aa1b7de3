package io.warren.resolver;

import io.warren.spi.config.PartitionSettings;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;

/**
 * A strategy that a member has.
 *
 * @param deployed false if it is there only because it was named, in which case its rank never activates it
 */
record Offer(String name, String version, int rank, boolean deployed) {
    static Offer read(Decoder in) {
        return new Offer(Word.getText(in), Word.getText(in), in.getInt(), in.getFlag());
    }

    void writeTo(Encoder out) {
        Word.putText(out, name);
        Word.putText(out, version);
        out.putInt(rank).putFlag(deployed);
    }

    /** Its name as names are compared. */
    String key() {
        return PartitionSettings.dashed(name);
    }
}
