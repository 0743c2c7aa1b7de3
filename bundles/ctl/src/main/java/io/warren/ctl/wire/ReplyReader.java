package io.warren.ctl.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.ctl.Caller;
import io.warren.ctl.Words;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;

/** The client's end of a conversation: it plays what the node replies to a caller that is here. */
public final class ReplyReader {
    /** A way to a node. */
    @FunctionalInterface
    public interface Transport {
        /** Sends the request, and gives the stream of the reply. */
        InputStream send(CtlRequest request) throws IOException;
    }

    private final Words words;
    private final Caller caller;
    private final Transport node;

    public ReplyReader(Words words, Caller caller, Transport node) {
        this.words = words;
        this.caller = caller;
        this.node = node;
    }

    /** Runs the command on the node, and gives its exit code. */
    public int run() throws IOException {
        byte[] input = null;
        while (true) {
            try (DataInputStream in =
                    new DataInputStream(new BufferedInputStream(node.send(new CtlRequest(words.all(), input))))) {
                int last = playUntilEnd(in);
                if (last == Frame.EXIT) {
                    return in.readUnsignedByte();
                } else if (last == Frame.WANTS_PASSWORD && input == null) {
                    input = caller.password().getBytes(UTF_8);
                } else if (last == Frame.WANTS_FILE && input == null) {
                    input = caller.read(permitted(Chunks.readText(in), "import_definitions"));
                } else {
                    throw new ProtocolException("the reply is not meant for this version of warrenctl");
                }
            }
        }
    }

    private int playUntilEnd(DataInputStream in) throws IOException {
        while (true) {
            int kind = in.readUnsignedByte();
            switch (kind) {
                case Frame.OUT -> caller.out().write(Chunks.read(in));
                case Frame.ERR -> caller.err().write(Chunks.read(in));
                case Frame.FILE -> caller.write(permitted(Chunks.readText(in), "export_definitions"), Chunks.read(in));
                default -> {
                    return kind;
                }
            }
        }
    }

    /** A node is not trusted with files: it reaches only one that the operator named, to the command that is for it. */
    private String permitted(String file, String command) throws ProtocolException {
        boolean named = words.all().contains(file) || file.equals(Caller.STANDARD_STREAM);
        if (!named || !words.command().equals(command)) {
            throw new ProtocolException("the node asked for a file that the command does not name");
        }
        return file;
    }
}
