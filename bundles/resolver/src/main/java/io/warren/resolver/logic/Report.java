package io.warren.resolver.logic;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one node's resolver tells the others. Immutable; whoever carries it only compares, encodes and decodes it. */
public final class Report {
    private static final int FORMAT = 1;

    /** The members that the sender does not reach. */
    final Set<String> missed;
    /** The same for each member that it has word of, and that some neighbour cannot hear. */
    final Map<String, Heard> hearsay;

    final Downed downed;
    final Optional<Spell> spell;
    final Optional<Settlement> settlement;

    Report(
            Set<String> missed,
            Map<String, Heard> hearsay,
            Downed downed,
            Optional<Spell> spell,
            Optional<Settlement> settlement) {
        this.missed = Set.copyOf(missed);
        this.hearsay = Map.copyOf(hearsay);
        this.downed = downed;
        this.spell = spell;
        this.settlement = settlement;
    }

    public byte[] encode() {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.writeByte(FORMAT);
            write(out, missed);
            out.writeInt(hearsay.size());
            for (var heard : hearsay.entrySet()) {
                out.writeUTF(heard.getKey());
                out.writeInt(heard.getValue().hops());
                write(out, heard.getValue().missed());
            }
            out.writeLong(downed.version());
            write(out, downed.names());
            out.writeBoolean(spell.isPresent());
            if (spell.isPresent()) {
                out.writeLong(spell.get().id());
                write(out, spell.get().companions());
            }
            out.writeBoolean(settlement.isPresent());
            if (settlement.isPresent()) {
                write(out, settlement.get());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Throws {@link IllegalArgumentException} if the bytes are no report. */
    public static Report decode(byte[] bytes) {
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int format = in.readByte();
            if (format != FORMAT) {
                throw new IllegalArgumentException("a partition report has the unknown format " + format);
            }
            Set<String> missed = readNames(in);
            Map<String, Heard> hearsay = new HashMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                hearsay.put(in.readUTF(), new Heard(in.readInt(), readNames(in)));
            }
            return new Report(
                    missed,
                    hearsay,
                    new Downed(in.readLong(), readNames(in)),
                    in.readBoolean() ? Optional.of(new Spell(in.readLong(), readNames(in))) : Optional.empty(),
                    in.readBoolean() ? Optional.of(readSettlement(in)) : Optional.empty());
        } catch (IOException e) {
            throw new IllegalArgumentException("a partition report is damaged", e);
        }
    }

    private static void write(DataOutputStream out, Settlement settlement) throws IOException {
        Heal heal = settlement.heal();
        out.writeLong(heal.number());
        write(out, heal.winners());
        write(out, heal.losers());
        out.writeUTF(heal.reason());
        out.writeInt(settlement.spells().size());
        for (var spell : settlement.spells().entrySet()) {
            out.writeUTF(spell.getKey());
            out.writeLong(spell.getValue());
        }
    }

    private static Settlement readSettlement(DataInputStream in) throws IOException {
        var heal = new Heal(in.readLong(), readNames(in), readNames(in), in.readUTF());
        Map<String, Long> spells = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            spells.put(in.readUTF(), in.readLong());
        }
        return new Settlement(heal, spells);
    }

    private static void write(DataOutputStream out, Set<String> names) throws IOException {
        out.writeInt(names.size());
        for (String name : names) {
            out.writeUTF(name);
        }
    }

    private static Set<String> readNames(DataInputStream in) throws IOException {
        Set<String> names = new HashSet<>();
        for (int left = in.readInt(); left > 0; left--) {
            names.add(in.readUTF());
        }
        return names;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Report that
                && missed.equals(that.missed)
                && hearsay.equals(that.hearsay)
                && downed.equals(that.downed)
                && spell.equals(that.spell)
                && settlement.equals(that.settlement);
    }

    @Override
    public int hashCode() {
        return Objects.hash(missed, hearsay, downed, spell, settlement);
    }
}
