package io.warren.cluster;

import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The topics that both ends of one link listen to. An opening pairs a subscription here with one there, and each message names both,
 * so it never shows up in a later opening. A subscription is announced on every lane, so no message overtakes the news of it.
 */
final class Openings {
    private static final Logger LOG = LoggerFactory.getLogger(Openings.class);

    private final PeerLink link;
    private final Map<String, Subscription> ours = new HashMap<>();
    private final Map<String, Integer> theirs = new HashMap<>();
    private final Map<String, Opening> byTopic = new ConcurrentHashMap<>();
    private final IntObjectMap<Opening> byOurNumber = new IntObjectHashMap<>();
    private int theirLatest;

    Openings(PeerLink link) {
        this.link = link;
    }

    /** Subscriptions come in the order of their numbers. */
    void listen(Subscription subscription) {
        ours.put(subscription.topic(), subscription);
        Frame announcement = subscription.announcement(Frame.Type.LISTENING);
        for (Lane lane : Lane.values()) {
            link.connection(lane).send(announcement);
        }
        openIfMutual(subscription.topic());
    }

    void stop(Subscription subscription) {
        ours.remove(subscription.topic());
        link.connection(Lane.CONTROL).send(subscription.announcement(Frame.Type.NOT_LISTENING));
        close(subscription.topic());
    }

    void peerListens(int number, String topic) {
        if (number > theirLatest) {
            theirLatest = number;
            close(topic);
            theirs.put(topic, number);
            openIfMutual(topic);
        }
    }

    void peerStopped(int number, String topic) {
        if (theirs.remove(topic, number)) {
            close(topic);
        }
    }

    /** On any thread. */
    void send(String topic, Lane lane, Payload payload) {
        Opening opening = byTopic.get(topic);
        if (opening != null) {
            opening.send(topic, lane, payload);
        }
    }

    void received(ByteBuffer message) {
        Opening opening = byOurNumber.get(message.getInt());
        if (opening != null && opening.theirNumber == message.getInt() && opening.isOpen()) {
            tell(opening, receiver -> receiver.received(opening, message.slice()));
        }
    }

    void closeAll() {
        List.copyOf(byTopic.keySet()).forEach(this::close);
    }

    private void openIfMutual(String topic) {
        Subscription subscription = ours.get(topic);
        Integer theirNumber = theirs.get(topic);
        if (subscription != null && theirNumber != null && !subscription.isCancelled() && link.isOpen()) {
            Opening opening = new Opening(subscription, theirNumber);
            byTopic.put(topic, opening);
            byOurNumber.put(subscription.number(), opening);
            tell(opening, receiver -> receiver.opened(opening));
        }
    }

    private void close(String topic) {
        Opening opening = byTopic.remove(topic);
        if (opening != null) {
            byOurNumber.remove(opening.subscription.number());
            opening.closed = true;
            link.failAbandonedCalls();
            tell(opening, receiver -> receiver.closed(opening));
        }
    }

    private void tell(Opening opening, Consumer<Receiver> news) {
        try {
            news.accept(opening.subscription.receiver());
        } catch (RuntimeException | Error e) {
            String reason = "the receiver of " + opening.subscription.topic() + " has failed";
            LOG.error("On the link to {}, {}", link.peer().name(), reason, e);
            link.close(reason);
        }
    }

    private final class Opening implements Link {
        private final Subscription subscription;
        private final int theirNumber;
        private final byte[] head;
        private volatile boolean closed;

        Opening(Subscription subscription, int theirNumber) {
            this.subscription = subscription;
            this.theirNumber = theirNumber;
            this.head = new Fields()
                    .putInt(theirNumber)
                    .putInt(subscription.number())
                    .toBytes();
        }

        @Override
        public Peer peer() {
            return link.peer();
        }

        @Override
        public boolean isOpen() {
            return !closed && !subscription.isCancelled() && link.isOpen();
        }

        @Override
        public void send(String topic, Lane lane, Payload payload) {
            if (!isOpen()) {
                return;
            }
            if (topic.equals(subscription.topic())) {
                link.connection(lane).send(Frame.of(Frame.Type.MESSAGE, head, payload));
            } else {
                link.send(topic, lane, payload);
            }
        }

        @Override
        public CompletableFuture<byte[]> call(String topic, Lane lane, byte[] request) {
            return link.call(this, topic, lane, request);
        }
    }
}
