package io.warren.metrics;

import static io.warren.metrics.Metric.counter;

import io.warren.api.status.ChannelInfo;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.Event;
import io.warren.api.status.QueueInfo;
import java.util.List;
import java.util.function.Function;

/**
 * The metrics of queues, exchanges, channels and connections. Their totals are the node's own where it keeps them, so that
 * the counters of an aggregated scrape do not fall when an object goes.
 */
final class ObjectMetrics {
    static final Group<Depth> QUEUE_DEPTH = ofDepth(List.of(
            new Metric<>("queue_messages_ready", "Messages that wait for a consumer", Depth::ready),
            new Metric<>("queue_messages_unacked", "Messages that wait for an acknowledgement", Depth::unacknowledged),
            new Metric<>("queue_messages", "Messages, ready or unacknowledged", Depth::messages)));

    static final Group<Depth> QUEUE_SIZE = ofDepth(List.of(
            new Metric<>("queue_messages_bytes", "Size of all bodies", Depth::bytes),
            new Metric<>("queue_messages_ready_bytes", "Size of the ready bodies", Depth::readyBytes),
            new Metric<>(
                    "queue_messages_unacked_bytes", "Size of the unacknowledged bodies", Depth::unacknowledgedBytes),
            new Metric<>("queue_messages_persistent", "Messages that would outlive a restart", Depth::persistent),
            new Metric<>("queue_messages_persistent_bytes", "Size of the persistent bodies", Depth::persistentBytes),
            new Metric<>("queue_process_memory_bytes", "Memory that messages take", Depth::memoryBytes)));

    static final Group<Long> QUEUE_CONSUMERS = new Group<>(
            snapshot -> Sample.map(
                    snapshot.queues(), queue -> (long) queue.consumers().size()),
            snapshot -> Sample.only(snapshot.overview().consumers()),
            List.of(new Metric<>("queue_consumers", "Consumers", Long::longValue)));

    static final Group<Long> QUEUE_PUBLISHES = new Group<>(
            snapshot -> Sample.map(snapshot.queues(), queue -> queue.counts().total(Event.PUBLISH)),
            snapshot -> Sample.only(snapshot.overview().counts().total(Event.ROUTE)),
            List.of(new Metric<>("queue_messages_published_total", "Messages that came to queues", Long::longValue)));

    static final Group<Counts> QUEUE_DELIVERIES =
            ofCounts(snapshot -> Sample.map(snapshot.queues(), QueueInfo::counts), deliveries("queue"));

    static final Group<QueueInfo> QUEUE_INFO = Group.of(
            snapshot -> snapshot.queuesAndReplicas().stream()
                    .map(Sample::subject)
                    .map(queue -> new Sample<>(infoLabels(queue), queue))
                    .toList(),
            List.of(Metric.info("queue_info", "The type of each queue")));

    static final Group<Counts> EXCHANGE_PUBLISHES = ofCounts(
            snapshot -> snapshot.exchanges().stream()
                    .map(exchange -> new Sample<>(
                            Labels.of(
                                    "vhost",
                                    exchange.virtualHost(),
                                    "exchange",
                                    exchange.definition().name()),
                            exchange.counts()))
                    .toList(),
            List.of(counter("exchange_messages_published_total", "Messages published to exchanges", Event.PUBLISH)));

    static final Group<ChannelInfo> CHANNEL_STATE = Group.of(
            Snapshot::channels,
            List.of(
                    new Metric<>("channel_consumers", "Consumers", ChannelInfo::consumers),
                    new Metric<>(
                            "channel_messages_unacked", "Deliveries not yet acknowledged", ChannelInfo::unacknowledged),
                    new Metric<>(
                            "channel_messages_unconfirmed", "Publishes not yet confirmed", ChannelInfo::unconfirmed),
                    new Metric<>(
                            "channel_messages_uncommitted", "Publishes not yet committed", ChannelInfo::uncommitted),
                    new Metric<>(
                            "channel_acks_uncommitted",
                            "Acknowledgements not yet committed",
                            ChannelInfo::uncommittedAcks),
                    new Metric<>("consumer_prefetch", "Prefetch of each new consumer", ChannelInfo::consumerPrefetch),
                    new Metric<>(
                            "channel_prefetch",
                            "Prefetch that a channel's consumers share",
                            ChannelInfo::channelPrefetch)));

    static final Group<Counts> CHANNEL_PUBLISHES = ofCounts(
            ObjectMetrics::channelCounts,
            List.of(
                    counter("channel_messages_published_total", "Messages published", Event.PUBLISH),
                    counter("channel_messages_confirmed_total", "Messages confirmed", Event.CONFIRM),
                    counter("channel_messages_unroutable_returned_total", "Messages returned", Event.RETURN_UNROUTABLE),
                    counter("channel_messages_unroutable_dropped_total", "Messages dropped", Event.DROP_UNROUTABLE)));

    static final Group<Counts> CHANNEL_DELIVERIES = ofCounts(ObjectMetrics::channelCounts, deliveries("channel"));

    static final Group<Counts> CONNECTION_BYTES = ofCounts(
            snapshot -> Sample.map(snapshot.connections(), ConnectionInfo::counts),
            List.of(
                    counter("connection_incoming_bytes_total", "Bytes from clients", Event.BYTE_IN),
                    counter("connection_outgoing_bytes_total", "Bytes to clients", Event.BYTE_OUT)));

    static final Group<ConnectionInfo> CONNECTION_CHANNELS = Group.of(
            Snapshot::connections,
            List.of(new Metric<>(
                    "connection_channels",
                    "Open channels",
                    connection -> connection.channels().size())));

    /** Those of {@code /metrics} and {@code /metrics/per-object}. */
    static final List<Group<?>> USUAL = List.of(
            QUEUE_DEPTH,
            QUEUE_SIZE,
            QUEUE_CONSUMERS,
            QUEUE_PUBLISHES,
            ReplicationMetrics.RAFT,
            CHANNEL_STATE,
            CHANNEL_PUBLISHES,
            CHANNEL_DELIVERIES,
            CONNECTION_BYTES,
            CONNECTION_CHANNELS);

    private ObjectMetrics() {}

    private static Group<Depth> ofDepth(List<Metric<Depth>> metrics) {
        return new Group<>(
                snapshot -> Sample.map(snapshot.queues(), QueueInfo::depth),
                snapshot -> Sample.only(snapshot.overview().depth()),
                metrics);
    }

    private static Group<Counts> ofCounts(Function<Snapshot, List<Sample<Counts>>> each, List<Metric<Counts>> metrics) {
        return new Group<>(each, snapshot -> Sample.only(snapshot.overview().counts()), metrics);
    }

    private static List<Sample<Counts>> channelCounts(Snapshot snapshot) {
        return Sample.map(snapshot.channels(), ChannelInfo::counts);
    }

    private static List<Metric<Counts>> deliveries(String subject) {
        return List.of(
                counter(subject + "_get_ack_total", Help.GET, Event.GET),
                counter(subject + "_get_total", Help.GET_NO_ACK, Event.GET_NO_ACK),
                counter(subject + "_get_empty_total", Help.GET_EMPTY, Event.GET_EMPTY),
                counter(subject + "_messages_delivered_ack_total", Help.DELIVER, Event.DELIVER),
                counter(subject + "_messages_delivered_total", Help.DELIVER_NO_ACK, Event.DELIVER_NO_ACK),
                counter(subject + "_messages_redelivered_total", Help.REDELIVER, Event.REDELIVER),
                counter(subject + "_messages_acked_total", Help.ACK, Event.ACK));
    }

    private static Labels infoLabels(QueueInfo queue) {
        return Labels.of(
                "vhost",
                queue.virtualHost(),
                "queue",
                queue.definition().name(),
                "queue_type",
                "rabbit_" + queue.type() + "_queue",
                "membership",
                membership(queue));
    }

    private static String membership(QueueInfo queue) {
        if (queue.trouble() == null) {
            return "leader";
        }
        return queue.replication() != null && queue.replication().leader() != null ? "follower" : "undefined";
    }
}
