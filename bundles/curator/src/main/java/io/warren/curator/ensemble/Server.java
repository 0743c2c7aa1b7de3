package io.warren.curator.ensemble;

import io.warren.curator.roster.VoterConfig;
import io.warren.spi.cluster.Registration;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import javax.security.sasl.SaslException;
import org.apache.zookeeper.common.X509Exception;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZKDatabase;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.auth.ProviderRegistry;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.server.quorum.Leader;
import org.apache.zookeeper.server.quorum.MultipleAddresses;
import org.apache.zookeeper.server.quorum.QuorumPeer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig.ConfigException;
import org.apache.zookeeper.server.quorum.flexible.QuorumVerifier;
import org.apache.zookeeper.util.ServiceUtils;

/**
 * One run of a ZooKeeper server. Until the list of voters names it, it follows the leader without a vote. (An observer would not
 * do: the leader refuses a list in which observers make up the majority, as they would on the way from one voter to three.)
 */
final class Server extends QuorumPeer {
    private static final int TICK_MILLIS = 500;
    private static final int SILENT_TICKS = 4;
    private static final int CATCH_UP_TICKS = 20;
    private static final int LONGEST_SESSION_MILLIS = 60_000;
    private static final int STOP_MILLIS = 5000;
    private static final int FAST_LEADER_ELECTION = 3;

    /** What a server reads only from system properties. None of them concerns a client. */
    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            Map.entry("zookeeper.admin.enableServer", "false"),
            Map.entry("zookeeper.serverCnxnFactory", NettyServerCnxnFactory.class.getName()),
            Map.entry("zookeeper.db.autocreate", "false"),
            Map.entry("zookeeper.fastleader.maxNotificationInterval", "1000"),
            // Closing a TLS socket waits for a write that a silent peer holds up.
            Map.entry("zookeeper.leader.closeSocketAsync", "true"),
            Map.entry("zookeeper.learner.closeSocketAsync", "true"),
            Map.entry("zookeeper.commitProcessor.numWorkerThreads", "0"),
            Map.entry("zookeeper.maxResponseCacheSize", "0"),
            Map.entry("zookeeper.preAllocSize", "4096"),
            Map.entry("zookeeper.snapCount", "20000"),
            Map.entry("zookeeper.snapSizeLimitInKb", "131072"));

    private static final AtomicInteger EXITS_DENIED = new AtomicInteger();

    private final int exitsBefore = EXITS_DENIED.get();
    private final Ports ports;
    private final Runnable changed;
    private volatile boolean starting;
    private volatile boolean bindingAsLeader;

    private Server(Ports ports, Runnable changed) throws SaslException {
        this.ports = ports;
        this.changed = changed;
    }

    /** @throws IOException if the folder is missing, empty or damaged */
    static Server launch(ServerFolder folder, Ports ports, UUID cluster, Runnable changed) throws IOException {
        PROPERTIES.forEach(System::setProperty);
        EnsembleTls.SERVER_PROPERTIES.forEach(System::setProperty);
        ProviderRegistry.initialize();
        QuorumPeerConfig.setStandaloneEnabled(false);
        QuorumPeerConfig.setReconfigEnabled(true);
        ServiceUtils.setSystemExitProcedure(code -> {
            EXITS_DENIED.incrementAndGet();
            throw new IllegalStateException("ZooKeeper cannot go on, with code " + code);
        });

        ports.requireFree();
        try (Registration keys = EnsembleTls.forServerOf(cluster)) {
            Server server = new Server(ports, changed);
            server.load(folder);
            server.listen();
            return server;
        }
    }

    boolean isCaughtUp() {
        ZooKeeperServer active = getActiveServer();
        return getZabState() == ZabState.BROADCAST && active != null && active.isRunning();
    }

    /** Zero unless it leads. */
    long ledEpoch() {
        return getPeerState() == ServerState.LEADING && isCaughtUp() ? getLastLoggedZxid() >> Integer.SIZE : 0;
    }

    boolean hasFailed() {
        return !isAlive() || EXITS_DENIED.get() != exitsBefore;
    }

    void halt() {
        shutdown();
        try {
            join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        ports.awaitFree(Duration.ofMillis(STOP_MILLIS));
    }

    private void load(ServerFolder folder) throws IOException {
        try {
            setMyid(folder.serverId());
            // It learns its own addresses only from a list that names it, which the real one may not.
            setQuorumVerifier(
                    configFromString("server." + getMyId() + "=" + VoterConfig.address(ports.self()) + "\nversion=-1"),
                    false);
            setQuorumVerifier(configFromString(folder.committedVoters()), false);
            Optional<String> proposed = folder.proposedVoters();
            if (proposed.isPresent()
                    && VoterConfig.parse(proposed.get()).version()
                            > getQuorumVerifier().getVersion()) {
                setLastSeenQuorumVerifier(configFromString(proposed.get()), false);
            }
            setConfigFileName(folder.configFile());
            setTxnFactory(folder.openLog());
            setZKDatabase(new ZKDatabase(getTxnFactory()));
            if (getZkDb().loadDataBase() < 0) {
                throw new IOException("it has no snapshot");
            }
            initConfigInZKDatabase();
        } catch (ConfigException | RuntimeException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void listen() throws IOException {
        setElectionType(FAST_LEADER_ELECTION);
        setTickTime(TICK_MILLIS);
        setSyncLimit(SILENT_TICKS);
        setConnectToLearnerMasterLimit(SILENT_TICKS);
        setInitLimit(CATCH_UP_TICKS);
        setMaxSessionTimeout(LONGEST_SESSION_MILLIS);
        setSslQuorum(true);
        setMultiAddressEnabled(false);
        setMultiAddressReachabilityCheckEnabled(false);
        setDaemon(true);
        ServerCnxnFactory clients = ServerCnxnFactory.createFactory();
        clients.configure(ports.listening(VoterConfig.CLIENT_PORT), 0, -1, true);
        setSecureCnxnFactory(clients);
        starting = true;
        try {
            start();
        } catch (RuntimeException e) {
            shutdown();
            throw new IOException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        }
    }

    /** ZooKeeper's own way needs a list of voters to be there already. */
    @Override
    public QuorumVerifier configFromString(String lines) throws IOException, ConfigException {
        Properties servers = new Properties();
        servers.load(new StringReader(lines));
        return QuorumPeerConfig.parseDynamicConfig(servers, FAST_LEADER_ELECTION, false, false, null);
    }

    /** The first thing that {@link #start} does is to refuse a server that is not in this list. */
    @Override
    public Map<Long, QuorumServer> getView() {
        if (starting) {
            starting = false;
            return Map.of(getMyId(), new QuorumServer(getMyId(), ports.listening(VoterConfig.QUORUM_PORT)));
        }
        return super.getView();
    }

    @Override
    public MultipleAddresses getElectionAddress() {
        return new MultipleAddresses(ports.listening(VoterConfig.ELECTION_PORT));
    }

    /** A new leader binds this address. Later it looks for it in each new list of voters, and stands down if it is not there. */
    @Override
    public MultipleAddresses getQuorumAddress() {
        QuorumServer listed = getLastSeenQuorumVerifier().getAllMembers().get(getMyId());
        return bindingAsLeader || listed == null
                ? new MultipleAddresses(ports.listening(VoterConfig.QUORUM_PORT))
                : listed.addr;
    }

    @Override
    protected Leader makeLeader(FileTxnSnapLog log) throws IOException, X509Exception {
        bindingAsLeader = true;
        try {
            return super.makeLeader(log);
        } finally {
            bindingAsLeader = false;
        }
    }

    @Override
    public void setZabState(ZabState state) {
        super.setZabState(state);
        changed.run();
    }
}
