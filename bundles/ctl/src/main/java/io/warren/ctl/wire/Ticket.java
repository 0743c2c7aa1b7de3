package io.warren.ctl.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * How a node's owner reaches it: a loopback port and two secrets, in a file of the data folder that nobody else can read. The
 * client proves itself with one secret and the node with the other, so whoever gets the port after a crash is told no command.
 */
public record Ticket(int port, String clientSecret, String nodeSecret) {
    private static final int SECRET_BYTES = 32;

    public static Path fileIn(Path dataFolder) {
        return dataFolder.resolve("ctl.ticket");
    }

    /** The JVM's own loopback address depends on flags, in which a node and its client may differ. */
    public static InetAddress host() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    public static Ticket issue(int port) {
        SecureRandom random = new SecureRandom();
        return new Ticket(port, secret(random), secret(random));
    }

    public static Ticket read(Path file) throws IOException {
        String[] fields = Files.readString(file).strip().split(" ", -1);
        try {
            return new Ticket(Integer.parseInt(fields[0]), fields[1], fields[2]);
        } catch (NumberFormatException | ArrayIndexOutOfBoundsException e) {
            throw new IOException(file + " is damaged", e);
        }
    }

    public void write(Path file) throws IOException {
        PrivateFiles.replace(file, (port + " " + clientSecret + " " + nodeSecret + "\n").getBytes(UTF_8));
    }

    /** The client's half of the handshake. */
    public void present(Socket node) throws IOException {
        node.getOutputStream().write(clientSecret.getBytes(UTF_8));
        expect(node, nodeSecret);
    }

    /** The node's half. */
    public void inspect(Socket client) throws IOException {
        expect(client, clientSecret);
        client.getOutputStream().write(nodeSecret.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "ticket for port " + port;
    }

    private static void expect(Socket peer, String secret) throws IOException {
        byte[] wanted = secret.getBytes(UTF_8);
        if (!MessageDigest.isEqual(wanted, peer.getInputStream().readNBytes(wanted.length))) {
            throw new ProtocolException("the other end does not hold this ticket");
        }
    }

    private static String secret(SecureRandom random) {
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
