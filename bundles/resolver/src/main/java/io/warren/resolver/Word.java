package io.warren.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.message.FieldTable;
import io.warren.resolver.logic.Report;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.util.Optional;
import java.util.Set;

/**
 * All that a member tells the others of itself. Each replaces the last.
 *
 * @param booted whether it has been admitted since it started, so that its stock counts
 * @param leaving whether it is about to leave the cluster for good
 * @param stopped whether it may not serve
 * @param rivals as in {@link Standing#rivals}
 * @param report empty until its strategy has judged it
 */
record Word(
        Profile profile,
        Stock stock,
        int connections,
        boolean booted,
        boolean leaving,
        boolean stopped,
        Set<String> rivals,
        Optional<Report> report) {
    private static final byte FORMAT = 1;

    /** Throws {@link IllegalArgumentException} if the bytes are of another release. */
    static Word decode(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        if (in.getByte() != FORMAT) {
            throw new IllegalArgumentException("it is in the format of another release");
        }
        return new Word(
                Profile.read(FieldTable.decode(in.getArray())).orElseThrow(),
                Stock.read(in),
                in.getInt(),
                in.getFlag(),
                in.getFlag(),
                in.getFlag(),
                Set.copyOf(in.getList(Word::getText)),
                in.getFlag() ? Optional.of(Report.decode(in.getArray())) : Optional.empty());
    }

    byte[] encode() {
        Encoder out = new Encoder().putByte(FORMAT).putArray(profile.toFact().encoded());
        stock.writeTo(out);
        out.putInt(connections).putFlag(booted).putFlag(leaving).putFlag(stopped);
        out.putList(rivals, Word::putText).putFlag(report.isPresent());
        report.ifPresent(given -> out.putArray(given.encode()));
        return out.toArray();
    }

    Word withConnections(int count) {
        return new Word(profile, stock, count, booted, leaving, stopped, rivals, report);
    }

    static void putText(Encoder out, String text) {
        out.putArray(text.getBytes(UTF_8));
    }

    static String getText(Decoder in) {
        return new String(in.getArray(), UTF_8);
    }
}
