package io.warren.curator.store;

import io.warren.curator.roster.CannotContinueException;
import io.warren.spi.config.ClusterSettings;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.zookeeper.client.ConnectStringParser;
import org.apache.zookeeper.client.HostProvider;
import org.apache.zookeeper.client.StaticHostProvider;
import org.apache.zookeeper.client.ZKClientConfig;

/**
 * How to reach an ensemble.
 *
 * @param parent the path under which clusters keep their data, or empty
 * @param hosts makes what leads a new handle to a server
 * @param absence the reason to give while no server answers
 */
public record Address(String parent, Supplier<HostProvider> hosts, ZKClientConfig config, String absence) {
    public static Address embedded(HostProvider hosts, ZKClientConfig config) {
        return new Address("", () -> hosts, config, "a majority of the nodes that vote in ZooKeeper cannot be reached");
    }

    /**
     * An ensemble that the cluster's members do not run.
     *
     * @throws CannotContinueException if the connect string is malformed
     */
    public static Address existing(String connect) {
        ConnectStringParser parsed;
        try {
            parsed = new ConnectStringParser(connect);
            if (parsed.getServerAddresses().isEmpty()) {
                throw new IllegalArgumentException("it names no server");
            }
        } catch (IllegalArgumentException e) {
            throw new CannotContinueException(
                    ClusterSettings.ZOOKEEPER.key() + ": expected host:port,host:port/path, found \"" + connect + "\": "
                            + e.getMessage(),
                    e);
        }
        ZKClientConfig config = new ZKClientConfig();
        config.setProperty(ZKClientConfig.ENABLE_CLIENT_SASL_KEY, "false");
        return new Address(
                Objects.requireNonNullElse(parsed.getChrootPath(), ""),
                () -> new StaticHostProvider(parsed.getServerAddresses()),
                config,
                "ZooKeeper at " + connect + " cannot be reached, or has no majority");
    }
}
