package io.warren.ctl.wire;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command line, and its input once the node has asked for some. */
public final class CtlRequest {
    /** Where the management port takes requests. */
    public static final String PATH = "/api/ctl";

    public static final String MEDIA_TYPE = "application/vnd.warren.ctl";

    private static final int VERSION = 1;
    private static final int MOST_WORDS = 10_000;

    private final List<String> words;
    private final byte @Nullable [] input;

    public CtlRequest(List<String> words, byte @Nullable [] input) {
        this.words = words;
        this.input = input;
    }

    public static CtlRequest readFrom(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        if (in.read() != VERSION) {
            throw new ProtocolException("this is not a request from a matching version of warrenctl");
        }
        int count = in.readInt();
        if (count > MOST_WORDS) {
            throw new ProtocolException("the command has more than " + MOST_WORDS + " arguments");
        }
        List<String> words = new ArrayList<>();
        while (words.size() < count) {
            words.add(Chunks.readText(in));
        }
        return new CtlRequest(words, in.readBoolean() ? Chunks.read(in) : null);
    }

    public void writeTo(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
        out.write(VERSION);
        out.writeInt(words.size());
        for (String word : words) {
            Chunks.write(out, word);
        }
        out.writeBoolean(input != null);
        if (input != null) {
            Chunks.write(out, input);
        }
        out.flush();
    }

    public List<String> words() {
        return words;
    }

    byte @Nullable [] input() {
        return input;
    }
}
