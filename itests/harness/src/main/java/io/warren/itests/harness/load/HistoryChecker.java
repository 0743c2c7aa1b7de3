package io.warren.itests.harness.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Follows what the clients did and saw, from any thread, and notes each broken promise. */
public final class HistoryChecker {
    public enum Kind {
        LOST,
        INVENTED,
        CORRUPTED,
        REORDERED,
        UNMARKED_REPEAT,
        UNANSWERED
    }

    public record Violation(Kind kind, String id, String queue) {}

    private static final class Message {
        final String queue;
        final String lane;
        final int position;
        final long fingerprint;
        final Map<String, Copies> copiesByQueue = new HashMap<>(2);
        boolean confirmed;
        boolean acked;

        Message(String queue, String lane, int position, long fingerprint) {
            this.queue = queue;
            this.lane = lane;
            this.position = position;
            this.fingerprint = fingerprint;
        }

        void sendTo(String target) {
            copiesByQueue.computeIfAbsent(target, first -> new Copies()).sent++;
        }
    }

    /** A message that is rejected again after a crash rightly reaches its dead-letter queue twice. */
    private static final class Copies {
        int sent;
        int fresh;
    }

    private final Map<String, Message> messages = new HashMap<>();
    private final Set<String> awaitingAnswer = new LinkedHashSet<>();
    private final Map<String, Integer> furthestByLane = new HashMap<>();
    private final List<Violation> violations = new ArrayList<>();
    private long confirms;
    private long nacks;
    private long deliveries;
    private long redeliveries;

    /** Call before sending. Messages of one {@code lane} must first arrive in the order of these calls. */
    public synchronized void publishing(String id, String queue, String lane, byte[] body) {
        var message = new Message(queue, lane, messages.size(), fingerprint(body));
        message.sendTo(queue);
        messages.put(id, message);
        awaitingAnswer.add(id);
    }

    public synchronized void confirmed(String id) {
        published(id).confirmed = true;
        awaitingAnswer.remove(id);
        confirms++;
    }

    /** The message may still arrive, and need not. */
    public synchronized void nacked(String id) {
        awaitingAnswer.remove(id);
        nacks++;
    }

    /** The publisher of this lane has lost its connection, so no more answers are owed to it. */
    public synchronized void abandoned(String lane) {
        awaitingAnswer.removeIf(id -> published(id).lane.equals(lane));
    }

    /** For a queue with one consumer at a time, where the order of all deliveries is the queue's. */
    public synchronized void delivered(String id, String queue, byte[] body, boolean redelivered) {
        Copies copies = arrived(id, queue, body, redelivered);
        if (copies == null) {
            return;
        }
        if (copies.fresh == 0) {
            checkOrder("", id, queue);
        }
        if (copies.fresh == 0 || !redelivered) {
            countFresh(copies, id, queue);
        }
    }

    /**
     * For one of several consumers of a queue. A marked delivery may have been another's first, which that one has yet
     * to report or never will, so only the unmarked ones have an order and a number.
     */
    public synchronized void deliveredTo(String consumer, String id, String queue, byte[] body, boolean redelivered) {
        Copies copies = arrived(id, queue, body, redelivered);
        if (copies != null && !redelivered) {
            if (copies.fresh == 0) {
                checkOrder(consumer, id, queue);
            }
            countFresh(copies, id, queue);
        }
    }

    /** Call before sending the rejection, since the dead letter may arrive at once. */
    public synchronized void rejecting(String id, String deadLetterQueue) {
        if (messages.containsKey(id)) {
            published(id).sendTo(deadLetterQueue);
        }
    }

    /** Call once the ack is sent. Only this frees the broker of a message: a delivery or a rejection does not. */
    public synchronized void acked(String id) {
        if (messages.containsKey(id)) {
            published(id).acked = true;
        }
    }

    /** What is wrong already, whatever may still arrive. */
    public synchronized List<Violation> violations() {
        return List.copyOf(violations);
    }

    /** The confirmed messages that are lost if nothing more arrives. */
    public synchronized List<Violation> losses() {
        return messages.entrySet().stream()
                .filter(entry -> entry.getValue().confirmed && !entry.getValue().acked)
                .map(entry -> new Violation(Kind.LOST, entry.getKey(), entry.getValue().queue))
                .toList();
    }

    /** The publishes that get neither an ack nor a nack if nothing more arrives. */
    public synchronized List<Violation> unanswered() {
        return awaitingAnswer.stream()
                .map(id -> new Violation(Kind.UNANSWERED, id, published(id).queue))
                .toList();
    }

    public synchronized long confirms() {
        return confirms;
    }

    public synchronized long nacks() {
        return nacks;
    }

    public synchronized long deliveries() {
        return deliveries;
    }

    public synchronized long redeliveries() {
        return redeliveries;
    }

    public synchronized String summary() {
        return "%,d published, %,d confirmed, %,d nacked, %,d delivered, %,d marked redelivered"
                .formatted(messages.size(), confirms, nacks, deliveries, redeliveries);
    }

    private Message published(String id) {
        return Objects.requireNonNull(messages.get(id), id);
    }

    /** Null if nobody sent this message to that queue. */
    private @Nullable Copies arrived(String id, String queue, byte[] body, boolean redelivered) {
        deliveries++;
        if (redelivered) {
            redeliveries++;
        }
        Message message = messages.get(id);
        Copies copies = message == null ? null : message.copiesByQueue.get(queue);
        if (copies == null) {
            violations.add(new Violation(Kind.INVENTED, id, queue));
        } else if (fingerprint(body) != published(id).fingerprint) {
            violations.add(new Violation(Kind.CORRUPTED, id, queue));
        }
        return copies;
    }

    /** Dead letters have the order of their rejection, which is not checked. */
    private void checkOrder(String consumer, String id, String queue) {
        Message message = published(id);
        if (queue.equals(message.queue)
                && furthestByLane.merge(consumer + "<" + message.lane, message.position, Math::max)
                        > message.position) {
            violations.add(new Violation(Kind.REORDERED, id, queue));
        }
    }

    private void countFresh(Copies copies, String id, String queue) {
        if (++copies.fresh > copies.sent) {
            violations.add(new Violation(Kind.UNMARKED_REPEAT, id, queue));
        }
    }

    private static long fingerprint(byte[] body) {
        var checksum = new CRC32C();
        checksum.update(body);
        return (long) body.length << Integer.SIZE | checksum.getValue();
    }
}
