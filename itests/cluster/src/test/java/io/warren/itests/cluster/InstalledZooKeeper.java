package io.warren.itests.cluster;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.FreePorts;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A private server of Debian's {@code zookeeper}, or of the class path in the system property {@code zookeeper.jar}. */
final class InstalledZooKeeper implements AutoCloseable {
    private final int port = FreePorts.next();
    private final Process process;

    InstalledZooKeeper(Path folder) throws IOException {
        Path config = Files.write(
                folder.resolve("zoo.cfg"),
                List.of(
                        "dataDir=" + folder.resolve("data"),
                        "clientPortAddress=" + Broker.HOST,
                        "clientPort=" + port,
                        "admin.enableServer=false"));
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("zookeeper.jar", "/usr/share/java/zookeeper.jar"),
                        "org.apache.zookeeper.server.ZooKeeperServerMain",
                        config.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        Status.eventually().until(() -> !process.isAlive() || listens());
        if (!process.isAlive()) {
            throw new IOException("ZooKeeper did not start:\n" + Files.readString(folder.resolve("output")));
        }
    }

    String address() {
        return Broker.HOST + ":" + port;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private boolean listens() throws IOException {
        try (var socket = new Socket(Broker.HOST, port)) {
            return socket.isConnected();
        }
    }
}
