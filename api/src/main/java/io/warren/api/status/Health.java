package io.warren.api.status;

import java.util.List;

/**
 * Whether the node is well.
 *
 * @param serving false while an operator has stopped it from serving clients
 * @param alarms {@code memory}, {@code disk}, both or neither
 */
public record Health(
        String node,
        String clusterName,
        String version,
        boolean serving,
        List<String> alarms,
        List<Listener> listeners) {
    /** The RabbitMQ release whose behaviour clients and tools may count on. They read it to decide which features to use. */
    public static final String COMPATIBLE_VERSION = "3.13.7";
}
