package io.warren.ctl.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;

/** Bytes and strings, each after its length. */
final class Chunks {
    private Chunks() {}

    static void write(DataOutputStream out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static void write(DataOutputStream out, String text) throws IOException {
        write(out, text.getBytes(UTF_8));
    }

    /** Memory is taken as the bytes arrive, so a wrong length costs none. */
    static byte[] read(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            throw new ProtocolException("a length is negative");
        }
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException("the stream ended early");
        }
        return bytes;
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(read(in), UTF_8);
    }
}
