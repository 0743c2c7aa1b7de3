package io.warren.formats;

import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.Event;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts under RabbitMQ's names, each beside a {@code NAME_details} that holds its rate. */
final class Statistics {
    private static final Catalog<Counts> QUEUE_PUBLISHING = counter(Catalog.empty(), "publish", Event.PUBLISH);

    private static final Catalog<Counts> PUBLISHING = counters(Map.of(
            "publish", Event.PUBLISH,
            "confirm", Event.CONFIRM,
            "return_unroutable", Event.RETURN_UNROUTABLE,
            "drop_unroutable", Event.DROP_UNROUTABLE));

    private static final Catalog<Counts> DELIVERING = counter(
            counters(Map.of(
                    "deliver", Event.DELIVER,
                    "deliver_no_ack", Event.DELIVER_NO_ACK,
                    "get", Event.GET,
                    "get_no_ack", Event.GET_NO_ACK,
                    "get_empty", Event.GET_EMPTY,
                    "redeliver", Event.REDELIVER,
                    "ack", Event.ACK)),
            "deliver_get",
            Event.DELIVER,
            Event.DELIVER_NO_ACK,
            Event.GET,
            Event.GET_NO_ACK);

    private static final List<Event> TRAFFIC = List.of(
            Event.PUBLISH,
            Event.ROUTE,
            Event.DELIVER,
            Event.DELIVER_NO_ACK,
            Event.GET,
            Event.GET_NO_ACK,
            Event.GET_EMPTY);

    static final Catalog<Counts> QUEUE = QUEUE_PUBLISHING.withAll(DELIVERING, counts -> counts);

    static final Catalog<Counts> EXCHANGE = counters(Map.of("publish_in", Event.PUBLISH, "publish_out", Event.ROUTE));

    /** For a channel, or for all those of a virtual host or node. */
    static final Catalog<Counts> CHANNEL = PUBLISHING.withAll(DELIVERING, counts -> counts);

    static final Catalog<Counts> BYTES = counters(Map.of("recv_oct", Event.BYTE_IN, "send_oct", Event.BYTE_OUT));

    static final Catalog<Counts> CHURN = counters(Map.of(
            "connection_created", Event.CONNECTION_OPEN,
            "connection_closed", Event.CONNECTION_CLOSE,
            "channel_created", Event.CHANNEL_OPEN,
            "channel_closed", Event.CHANNEL_CLOSE,
            "queue_declared", Event.QUEUE_DECLARE,
            "queue_created", Event.QUEUE_CREATE,
            "queue_deleted", Event.QUEUE_DELETE));

    static final Catalog<Depth> DEPTH = Catalog.<Depth>empty()
            .with("messages", Depth::messages)
            .with("messages_ready", Depth::ready)
            .with("messages_unacknowledged", Depth::unacknowledged);

    private Statistics() {}

    /** The value of {@code message_stats}, which is absent until a message has come or gone. */
    static @Nullable Object messageStats(Catalog<Counts> catalog, Counts counts) {
        for (Event event : TRAFFIC) {
            if (counts.total(event) > 0) {
                return catalog.view(counts);
            }
        }
        return null;
    }

    private static Catalog<Counts> counters(Map<String, Event> events) {
        Catalog<Counts> catalog = Catalog.empty();
        for (Map.Entry<String, Event> named : new TreeMap<>(events).entrySet()) {
            catalog = counter(catalog, named.getKey(), named.getValue());
        }
        return catalog;
    }

    private static Catalog<Counts> counter(Catalog<Counts> catalog, String name, Event... events) {
        return catalog.with(name, counts -> total(counts, events))
                .with(name + "_details", counts -> Map.of("rate", rate(counts, events)));
    }

    private static long total(Counts counts, Event[] events) {
        long total = 0;
        for (Event event : events) {
            total += counts.total(event);
        }
        return total;
    }

    /** To one decimal place. */
    private static double rate(Counts counts, Event[] events) {
        double rate = 0;
        for (Event event : events) {
            rate += counts.rate(event);
        }
        return Math.rint(rate * 10) / 10;
    }
}
