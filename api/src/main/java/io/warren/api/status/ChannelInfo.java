package io.warren.api.status;

/**
 * A channel.
 *
 * @param name its name within the connection, which over AMQP is a number
 * @param uncommitted publishes in its open transaction
 * @param uncommittedAcks settlements in its open transaction
 */
public record ChannelInfo(
        String name,
        boolean confirms,
        boolean transactional,
        int consumers,
        int consumerPrefetch,
        int channelPrefetch,
        long unacknowledged,
        long unconfirmed,
        long uncommitted,
        long uncommittedAcks,
        Counts counts) {}
