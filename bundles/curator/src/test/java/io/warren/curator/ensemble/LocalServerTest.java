package io.warren.curator.ensemble;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.roster.Rosters.CLUSTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.curator.roster.CannotContinueException;
import io.warren.curator.roster.Seat;
import io.warren.curator.roster.VoterConfig;
import io.warren.curator.store.Ensemble;
import io.warren.tls.ClusterKeys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import javax.net.SocketFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalServerTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final ClusterKeys KEYS = ClusterKeys.of(Ensemble.SECRET);
    private static final int CONNECT_REQUEST_BYTES = 45;
    private static final int CONNECT_ANSWER_BYTES = 37;

    private final Properties systemProperties =
            (Properties) System.getProperties().clone();

    @TempDir
    Path dataDir;

    private Ports ports;
    private VoterConfig voters;
    private LocalServer server;

    @BeforeEach
    void prepare() {
        EnsembleTls.use(KEYS);
        ports = FreePorts.next();
        voters = new VoterConfig(0, Map.of(1L, VoterConfig.address(ports.self())));
        server = new LocalServer(new ServerFolder(dataDir, CLUSTER), ports, CLUSTER, () -> {});
    }

    @AfterEach
    void stop() {
        server.close();
        System.setProperties(systemProperties);
    }

    @Test
    void theClientPortAdmitsOnlyHoldersOfTheSecret() throws Exception {
        // A setting that is meant for some other ZooKeeper in the JVM must not open this one.
        System.setProperty("zookeeper.ssl.clientAuth", "none");
        server.startAfresh(1, voters);
        eventually(() -> server.ledEpoch() > 0);

        assertThat(getsSession(SocketFactory.getDefault())).isFalse();
        assertThat(getsSession(tls())).isFalse();
        assertThat(getsSession(tls(ClusterKeys.of("another secret altogether").keyManager())))
                .isFalse();
        assertThat(getsSession(tls(KEYS.keyManager()))).isTrue();
    }

    @Test
    void aServerCanStartRightAfterItHasStopped() throws Exception {
        server.startAfresh(1, voters);
        for (int i = 0; i < 2; i++) {
            eventually(() -> server.ledEpoch() > 0);
            server.close();
            ports.requireFree();
            server.resume();
        }

        eventually(() -> server.ledEpoch() >= 3);
    }

    @Test
    void aServerThatHasLostItsSnapshotsDoesNotStart() throws Exception {
        new ServerFolder(dataDir, CLUSTER).create(1, voters);
        FileUtils.cleanDirectory(dataDir.resolve("zookeeper/version-2").toFile());

        server.resume();

        assertThat(server.id()).isEqualTo(Seat.NO_SERVER);
        assertThat(server.damage().orElseThrow()).contains("missing or damaged");
    }

    @Test
    void aServerDoesNotStartOnAnotherClustersFolder() throws Exception {
        new ServerFolder(dataDir, UUID.randomUUID()).create(1, voters);

        server.resume();

        assertThat(server.id()).isEqualTo(Seat.NO_SERVER);
        assertThat(server.damage().orElseThrow()).contains("belongs to another cluster");
    }

    @Test
    void aPortThatIsTakenIsNamed() throws Exception {
        int port = ports.listening(VoterConfig.ELECTION_PORT).getPort();
        try (ServerSocket taken = new ServerSocket(port, 1, LOOPBACK)) {
            assertThatThrownBy(() -> server.startAfresh(1, voters))
                    .isInstanceOf(CannotContinueException.class)
                    .hasMessageContaining("cannot listen on port " + taken.getLocalPort());
        }
    }

    /** It trusts the server, so that any refusal is the server's. */
    private static SocketFactory tls(KeyManager... own) throws Exception {
        SSLContext context = SSLContext.getInstance(ClusterKeys.PROTOCOL);
        context.init(own, new TrustManager[] {KEYS.trustManager()}, null);
        return context.getSocketFactory();
    }

    /** ZooKeeper's own client would keep trying, and so never show a refusal. */
    private boolean getsSession(SocketFactory sockets) throws SocketTimeoutException {
        byte[] request = ByteBuffer.allocate(Integer.BYTES + CONNECT_REQUEST_BYTES)
                .putInt(CONNECT_REQUEST_BYTES)
                .putInt(0)
                .putLong(0)
                .putInt(6000)
                .putLong(0)
                .putInt(16)
                .array();
        try (Socket socket =
                sockets.createSocket(LOOPBACK, server.clientAddress().getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(request);
            byte[] length = socket.getInputStream().readNBytes(Integer.BYTES);
            return length.length == Integer.BYTES && ByteBuffer.wrap(length).getInt() == CONNECT_ANSWER_BYTES;
        } catch (SocketTimeoutException neitherAnsweredNorRefused) {
            throw neitherAnsweredNorRefused;
        } catch (IOException refused) {
            return false;
        }
    }
}
