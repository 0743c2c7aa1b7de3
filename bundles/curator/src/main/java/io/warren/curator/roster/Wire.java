package io.warren.curator.roster;

import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The bytes that this bundle stores and sends. Each value starts with the version of its format. */
public final class Wire {
    private static final int VERSION = 1;

    public interface Encoder {
        void write(DataOutput out) throws IOException;
    }

    public interface Decoder<T> {
        T read(DataInput in) throws IOException;
    }

    private Wire() {}

    public static byte[] encode(Encoder value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(VERSION);
        try {
            value.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static <T> T decode(byte[] bytes, Decoder<T> value) {
        try {
            DataInput in = new DataInputStream(new ByteArrayInputStream(bytes));
            int version = in.readUnsignedByte();
            if (version != VERSION) {
                throw new IllegalStateException("a cluster record has format " + version
                        + ", and this version of Warren reads only " + VERSION);
            }
            return value.read(in);
        } catch (IOException e) {
            throw new UncheckedIOException("a cluster record is cut short or damaged", e);
        }
    }

    public static void writeId(DataOutput out, UUID id) throws IOException {
        out.writeLong(id.getMostSignificantBits());
        out.writeLong(id.getLeastSignificantBits());
    }

    public static UUID readId(DataInput in) throws IOException {
        return new UUID(in.readLong(), in.readLong());
    }

    public static void writeNames(DataOutput out, Set<String> names) throws IOException {
        out.writeInt(names.size());
        for (String name : names) {
            out.writeUTF(name);
        }
    }

    public static <T> List<T> readList(DataInput in, Decoder<T> element) throws IOException {
        List<T> list = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            list.add(element.read(in));
        }
        return List.copyOf(list);
    }

    public static Set<String> readNames(DataInput in) throws IOException {
        return Set.copyOf(readList(in, DataInput::readUTF));
    }

    public static void writeMember(DataOutput out, Member member) throws IOException {
        writeId(out, member.id());
        out.writeUTF(member.name());
        out.writeUTF(member.peer().address().getHostString());
        out.writeShort(member.peer().address().getPort());
        out.writeLong(member.joinNumber());
        out.writeUTF(member.zone());
        out.writeBoolean(member.disc());
        out.writeBoolean(member.drained());
    }

    public static Member readMember(DataInput in) throws IOException {
        Peer peer = new Peer(
                readId(in), in.readUTF(), InetSocketAddress.createUnresolved(in.readUTF(), in.readUnsignedShort()));
        return new Member(peer, in.readLong(), in.readUTF(), in.readBoolean(), in.readBoolean());
    }
}
