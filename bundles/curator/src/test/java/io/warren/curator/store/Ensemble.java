package io.warren.curator.store;

import static io.warren.curator.Conditions.eventually;

import io.warren.tls.ClusterKeys;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.proto.ConnectRequest;
import org.apache.zookeeper.proto.GetDataRequest;
import org.apache.zookeeper.server.ClientCnxnLimitException;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.ServerCnxn.DisconnectReason;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A real ZooKeeper server on loopback, which can be made to fail at chosen moments. */
public final class Ensemble implements AutoCloseable {
    public static final String SECRET = "the secret of the tests";

    private static final int TICK_MILLIS = 2000;

    private final NIOServerCnxnFactory port = new NIOServerCnxnFactory();
    private final List<Session> sessions = new CopyOnWriteArrayList<>();
    private final Map<String, Runnable> beforeReads = new ConcurrentHashMap<>();
    private final AtomicReference<Runnable> insteadOfTransaction = new AtomicReference<>();
    private final AtomicReference<Runnable> insteadOfAnswer = new AtomicReference<>();
    private final Server server;
    private volatile boolean admitting = true;

    public Ensemble(Path folder) throws IOException, InterruptedException {
        server = new Server(folder);
        port.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        port.startup(server);
    }

    public String connectString() {
        return "127.0.0.1:" + port.getLocalPort() + "/some/parent";
    }

    Session connect(UUID cluster) {
        return connect(cluster, SECRET);
    }

    Session connect(UUID cluster, String secret) {
        Session session = new Session(withoutPause(), cluster, ClusterKeys.of(secret), () -> {});
        sessions.add(session);
        session.start();
        eventually(session::isConnected);
        return session;
    }

    /** Closes the connection that sends the next transaction, in place of executing it. */
    void loseNextTransaction(Runnable meanwhile) {
        insteadOfTransaction.set(meanwhile);
    }

    /** Executes the next transaction, and closes its connection in place of answering. */
    void loseNextAnswer(Runnable meanwhile) {
        insteadOfAnswer.set(meanwhile);
    }

    /** Holds up the next read of a path. Other connections are served meanwhile. */
    void beforeRead(String path, Runnable action) {
        beforeReads.put(path, action);
    }

    List<String> children(String path) {
        try {
            return server.getZKDatabase().getChildren(path, null, null);
        } catch (KeeperException.NoNodeException e) {
            throw new AssertionError(e);
        }
    }

    /** The session in which a member is present. */
    public long sessionOf(UUID cluster, UUID member) throws KeeperException {
        return server.getZKDatabase()
                .statNode("/some/parent/warren-" + cluster + "/" + Layout.PRESENT + "/" + member, null)
                .getEphemeralOwner();
    }

    /** Closes a session's connection, and admits no other until {@link #heal}. The session lives on. */
    public void cut(long session) {
        admitting = false;
        port.closeSession(session, DisconnectReason.CONNECTION_CLOSE_FORCED);
    }

    public void expire(long session) {
        server.expire(session);
    }

    public void heal() {
        admitting = true;
    }

    @Override
    public void close() throws IOException {
        sessions.forEach(Session::close);
        port.shutdown();
        server.getTxnLogFactory().close();
    }

    /** With a single server listed, the client would pause for a second before it tried that one again. */
    private Address withoutPause() {
        return Address.existing("127.0.0.1:" + port.getLocalPort() + "," + connectString());
    }

    private final class Server extends ZooKeeperServer {
        Server(Path folder) throws IOException {
            super(folder.toFile(), folder.toFile(), TICK_MILLIS);
        }

        @Override
        public void processConnectRequest(ServerCnxn connection, ConnectRequest request)
                throws IOException, ClientCnxnLimitException {
            if (admitting) {
                super.processConnectRequest(connection, request);
            } else {
                connection.close(DisconnectReason.CONNECTION_CLOSE_FORCED);
            }
        }

        @Override
        public void submitRequest(Request request) {
            if (request.type == OpCode.getData) {
                Runnable action = beforeReads.remove(request.readRequestRecordNoException(GetDataRequest::new)
                        .getPath());
                if (action != null) {
                    action.run();
                }
            }
            if (strikes(insteadOfTransaction, request)) {
                requestFinished(request);
            } else {
                super.submitRequest(request);
            }
        }

        @Override
        public DataTree.ProcessTxnResult processTxn(Request request) {
            DataTree.ProcessTxnResult result = super.processTxn(request);
            strikes(insteadOfAnswer, request);
            return result;
        }

        private boolean strikes(AtomicReference<Runnable> fault, Request request) {
            Runnable meanwhile = request.type == OpCode.multi ? fault.getAndSet(null) : null;
            if (meanwhile != null) {
                meanwhile.run();
                request.cnxn.close(DisconnectReason.CONNECTION_CLOSE_FORCED);
            }
            return meanwhile != null;
        }
    }
}
