package io.warren.itests.harness;

import java.util.Locale;

/**
 * The brokers that the harness can run.
 *
 * <pre>{@code
 * try (Broker broker = BrokerKind.selected().builder().set("heartbeat", 5).start()) { ... }
 * }</pre>
 */
public enum BrokerKind {
    /** The distribution archive named by the system property {@code warren.distribution}. */
    WARREN,
    /** Debian's {@code rabbitmq-server}, or the script named by the system property {@code rabbitmq.server}. */
    RABBITMQ;

    /** The kind named by the system property {@code broker}; Warren by default. */
    public static BrokerKind selected() {
        return valueOf(System.getProperty("broker", "warren").toUpperCase(Locale.ROOT));
    }

    /** Begins to describe a broker of this kind. */
    public BrokerBuilder builder() {
        return new BrokerBuilder(this);
    }

    /** Begins to describe a cluster of this kind. */
    public ClusterBuilder cluster(int size) {
        return new ClusterBuilder(this, size);
    }
}
