package io.warren.ctl.client;

import io.warren.ctl.wire.CtlRequest;
import io.warren.ctl.wire.ReplyReader;
import io.warren.ctl.wire.Ticket;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A node on this machine, found through its data folder. */
final class LocalNode implements ReplyReader.Transport {
    private static final int HANDSHAKE_MILLIS = 10_000;
    private static final String ADVICE = "Start the node, or say where it is with WARREN_DATA_DIR, -n NAME or --url.";

    private final Path dataFolder;

    /** Chooses the folder as bin/warren-server does. */
    LocalNode(@Nullable String nodeOption) {
        String node = nodeOption != null ? nodeOption : variable("WARREN_NODENAME", "warren");
        Path shared = Path.of(variable("HOME", System.getProperty("user.home")), ".local", "share");
        Path usual = Path.of(variable("XDG_DATA_HOME", shared.toString()), "warren", node.split("@", -1)[0]);
        dataFolder = Path.of(variable("WARREN_DATA_DIR", usual.toString())).toAbsolutePath();
    }

    @Override
    public InputStream send(CtlRequest request) throws IOException {
        Ticket ticket = ticket();
        Socket socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(new InetSocketAddress(Ticket.host(), ticket.port()), HANDSHAKE_MILLIS);
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(HANDSHAKE_MILLIS);
            ticket.present(socket);
            socket.setSoTimeout(0);
        } catch (IOException e) {
            socket.close();
            throw new Unreachable(
                    "The node of the data folder " + dataFolder + " does not answer on 127.0.0.1:" + ticket.port()
                            + ": " + e.getMessage(),
                    ADVICE);
        }
        request.writeTo(socket.getOutputStream());
        return socket.getInputStream();
    }

    private Ticket ticket() throws Unreachable {
        Path file = Ticket.fileIn(dataFolder);
        try {
            return Ticket.read(file);
        } catch (NoSuchFileException e) {
            throw new Unreachable("No node is running in the data folder " + dataFolder, ADVICE);
        } catch (AccessDeniedException e) {
            throw new Unreachable("You may not read " + file, "Run this as the node's owner, or use --url.");
        } catch (IOException e) {
            throw new Unreachable("Cannot find the node: " + e.getMessage(), ADVICE);
        }
    }

    private static String variable(String name, String otherwise) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? otherwise : value;
    }
}
