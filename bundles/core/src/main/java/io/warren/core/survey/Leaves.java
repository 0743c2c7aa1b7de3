package io.warren.core.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.message.FieldTable;
import io.warren.api.status.Counts;
import io.warren.api.status.Event;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The forms of the types that are not made of others. A number takes a byte for each seven bits that it needs. */
final class Leaves {
    private static final List<Event> EVENTS = List.of(Event.values());

    private static final Form<Long> NUMBER = new Form<>("number", Leaves::writeNumber, Leaves::readNumber);
    private static final Form<byte[]> BYTES = new Form<>("bytes", Leaves::writeBytes, Leaves::readBytes);

    static final Form<String> TEXT = BYTES.as("text", text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));

    static final Map<Class<?>, Form<?>> BY_TYPE = Map.ofEntries(
            Map.entry(long.class, NUMBER),
            Map.entry(int.class, NUMBER.as("int", Integer::longValue, Math::toIntExact)),
            Map.entry(boolean.class, new Form<Boolean>("flag", DataOutput::writeBoolean, DataInput::readBoolean)),
            Map.entry(String.class, TEXT),
            Map.entry(Path.class, TEXT.as("path", Path::toString, text -> Path.of(text))),
            Map.entry(Instant.class, NUMBER.as("instant", Instant::toEpochMilli, Instant::ofEpochMilli)),
            Map.entry(Duration.class, NUMBER.as("duration", Duration::toMillis, Duration::ofMillis)),
            Map.entry(FieldTable.class, BYTES.as("table", FieldTable::encoded, FieldTable::decode)),
            Map.entry(UUID.class, new Form<>("id", Leaves::writeId, in -> new UUID(in.readLong(), in.readLong()))),
            Map.entry(InetSocketAddress.class, new Form<>("address", Leaves::writeAddress, Leaves::readAddress)),
            Map.entry(Counts.class, new Form<>("counts" + EVENTS, Leaves::writeCounts, Leaves::readCounts)));

    private Leaves() {}

    static void writeNumber(DataOutput out, long number) throws IOException {
        long rest = number;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            out.writeByte((int) rest | 0x80);
        }
        out.writeByte((int) rest);
    }

    static long readNumber(DataInput in) throws IOException {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = in.readByte();
            number |= (part & 0x7fL) << shift;
            if (part >= 0) {
                return number;
            }
        }
    }

    private static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
        writeNumber(out, bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(DataInput in) throws IOException {
        byte[] bytes = new byte[Math.toIntExact(readNumber(in))];
        in.readFully(bytes);
        return bytes;
    }

    private static void writeId(DataOutput out, UUID id) throws IOException {
        out.writeLong(id.getMostSignificantBits());
        out.writeLong(id.getLeastSignificantBits());
    }

    /** Neither end looks a name up. */
    private static void writeAddress(DataOutput out, InetSocketAddress address) throws IOException {
        out.writeBoolean(address.isUnresolved());
        writeBytes(
                out,
                address.isUnresolved()
                        ? address.getHostString().getBytes(UTF_8)
                        : address.getAddress().getAddress());
        out.writeShort(address.getPort());
    }

    private static InetSocketAddress readAddress(DataInput in) throws IOException {
        return in.readBoolean()
                ? InetSocketAddress.createUnresolved(TEXT.reader().read(in), in.readUnsignedShort())
                : new InetSocketAddress(InetAddress.getByAddress(readBytes(in)), in.readUnsignedShort());
    }

    /** What has never happened has no rate. */
    private static void writeCounts(DataOutput out, Counts counts) throws IOException {
        for (Event event : EVENTS) {
            writeNumber(out, counts.total(event));
            if (counts.total(event) != 0) {
                out.writeDouble(counts.rate(event));
            }
        }
    }

    private static Counts readCounts(DataInput in) throws IOException {
        long[] totals = new long[Counts.SIZE];
        double[] rates = new double[Counts.SIZE];
        boolean any = false;
        for (int i = 0; i < Counts.SIZE; i++) {
            totals[i] = readNumber(in);
            if (totals[i] != 0) {
                rates[i] = in.readDouble();
                any = true;
            }
        }
        return any ? new Counts(totals, rates) : Counts.NONE;
    }
}
