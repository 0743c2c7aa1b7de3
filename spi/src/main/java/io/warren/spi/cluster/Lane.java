package io.warren.spi.cluster;

/** A link's connections. Order holds within a lane, and none waits for another. */
public enum Lane {
    /** Small and urgent: heartbeats, votes, changes of leader. */
    CONTROL,
    /** Publishes, deliveries and replication. */
    DATA,
    /** Transfers and listings. */
    BULK
}
