package io.warren.curator.ensemble;

import io.warren.spi.cluster.Registration;
import io.warren.tls.ClusterKeys;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.ServerCnxn;
import org.apache.zookeeper.server.auth.X509AuthenticationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Hands the cluster's keys to ZooKeeper without a file. It takes them only from classes that it instantiates by name, hence the
 * static state; a JVM has one node, and so one secret.
 */
public final class EnsembleTls {
    private static final String SCHEME = "warren";

    /** A server reads these only from system properties. */
    static final Map<String, String> SERVER_PROPERTIES = Map.of(
            "zookeeper.ssl.authProvider",
            SCHEME,
            "zookeeper.authProvider." + SCHEME,
            Doorkeeper.class.getName(),
            "zookeeper.ssl.clientAuth",
            "need",
            "zookeeper.ssl.quorum.context.supplier.class",
            ServerContext.class.getName(),
            "zookeeper.ssl.quorum.enabledProtocols",
            ClusterKeys.PROTOCOL,
            "zookeeper.ssl.quorum.clientAuth",
            "need",
            "zookeeper.ssl.quorum.hostnameVerification",
            "false");

    private static final ThreadLocal<ClusterKeys> SERVER_KEYS = new InheritableThreadLocal<>();
    private static volatile @Nullable ClusterKeys nodeKeys;

    private EnsembleTls() {}

    public static void use(ClusterKeys keys) {
        nodeKeys = keys;
    }

    /** For a client of the embedded ensemble. */
    public static ZKClientConfig clientConfig() {
        ZKClientConfig config = new ZKClientConfig();
        config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
        config.setProperty(ZKClientConfig.SECURE_CLIENT, "true");
        config.setProperty(ZKClientConfig.ZOOKEEPER_CLIENT_CNXN_SOCKET, "org.apache.zookeeper.ClientCnxnSocketNetty");
        config.setProperty("zookeeper.ssl.context.supplier.class", ClientContext.class.getName());
        config.setProperty("zookeeper.ssl.enabledProtocols", ClusterKeys.PROTOCOL);
        config.setProperty("zookeeper.ssl.hostnameVerification", "false");
        return config;
    }

    /**
     * Until the result is closed, threads that this one creates, and theirs, have the keys of a cluster's quorum and election ports.
     * Servers believe whatever list of voters another tells them, so each cluster has its own: a node that has left must not be
     * taken for its former self, at the same address and with the same secret.
     */
    static Registration forServerOf(UUID cluster) {
        SERVER_KEYS.set(keys().within(cluster.toString()));
        return SERVER_KEYS::remove;
    }

    private static ClusterKeys keys() {
        return Objects.requireNonNull(nodeKeys);
    }

    public static final class ClientContext implements Supplier<SSLContext> {
        @Override
        public SSLContext get() {
            return keys().sslContext();
        }
    }

    public static final class ServerContext implements Supplier<SSLContext> {
        @Override
        public SSLContext get() {
            return Objects.requireNonNull(SERVER_KEYS.get()).sslContext();
        }
    }

    /** For the client port. Whoever passes its handshake has the secret, and may do anything, such as change the voters. */
    public static final class Doorkeeper extends X509AuthenticationProvider {
        public Doorkeeper() {
            super(keys().trustManager(), keys().keyManager());
        }

        @Override
        public String getScheme() {
            return SCHEME;
        }

        @Override
        public KeeperException.Code handleAuthentication(ServerCnxn connection, byte[] unused) {
            connection.addAuthInfo(new Id("super", ""));
            return KeeperException.Code.OK;
        }
    }
}
