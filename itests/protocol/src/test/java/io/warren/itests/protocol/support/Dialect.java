package io.warren.itests.protocol.support;

import io.warren.itests.harness.BrokerBuilder;
import io.warren.itests.harness.BrokerKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the two brokers differ by design. What only Warren does is tested in {@code BeyondRabbitMqIT}. */
public final class Dialect {
    private Dialect() {}

    public static boolean isWarren() {
        return BrokerKind.selected() == BrokerKind.WARREN;
    }

    public static String product() {
        return isWarren() ? "Warren" : "RabbitMQ";
    }

    public static String versionPattern() {
        return isWarren() ? "3\\.13\\.\\d+" : "\\d+\\.\\d+\\.\\d+";
    }

    /** RabbitMQ meets some malformed input as an internal error. */
    public static List<Integer> malformedInputCodes() {
        return isWarren() ? List.of(501, 502) : List.of(501, 541);
    }

    /** The type of a durable queue that names none. */
    public static String defaultQueueType() {
        return System.getProperty("clustered", "classic");
    }

    /** RabbitMQ counts deliveries on quorum queues only. */
    public static Map<String, Object> countingDeliveries() {
        return isWarren() ? Map.of() : Map.of("x-queue-type", "quorum");
    }

    /** The {@code apply-to} that brings a delivery limit to those queues. Warren's have to be asked for by type. */
    public static String queuesCountingDeliveries() {
        return isWarren() ? defaultQueueType() + "_queues" : "queues";
    }

    public static Map<String, Object> withDeliveryLimit(int limit, Map<String, Object> others) {
        var arguments = new HashMap<>(others);
        arguments.put("x-delivery-limit", limit);
        arguments.putAll(countingDeliveries());
        return arguments;
    }

    /** RabbitMQ looks for overdue acknowledgements once a minute, unless it is told otherwise. */
    public static BrokerBuilder brokerWithConsumerTimeout(Duration timeout) {
        BrokerBuilder builder = BrokerKind.selected().builder().set("consumer_timeout", timeout.toMillis());
        return isWarren() ? builder : builder.erlangArgs("-rabbit channel_tick_interval 500");
    }
}
