package io.warren.itests.faults;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * Follows what the clients did and saw, from any thread, and notes each broken promise. It assumes that a queue has one
 * consumer at a time, as only then is the order of deliveries the queue's.
 */
final class HistoryChecker {
    enum Kind {
        LOST,
        INVENTED,
        CORRUPTED,
        REORDERED,
        UNMARKED_REPEAT
    }

    record Violation(Kind kind, String id, String queue) {}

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
        int seen;
    }

    private final Map<String, Message> messages = new HashMap<>();
    private final Map<String, Integer> furthestByLane = new HashMap<>();
    private final List<Violation> violations = new ArrayList<>();
    private long confirms;
    private long redeliveries;

    /** Call before sending. Messages of one {@code lane} must first arrive in the order of these calls. */
    synchronized void publishing(String id, String queue, String lane, byte[] body) {
        var message = new Message(queue, lane, messages.size(), fingerprint(body));
        message.sendTo(queue);
        messages.put(id, message);
    }

    synchronized void confirmed(String id) {
        messages.get(id).confirmed = true;
        confirms++;
    }

    synchronized void delivered(String id, String queue, byte[] body, boolean redelivered) {
        Message message = messages.get(id);
        Copies copies = message == null ? null : message.copiesByQueue.get(queue);
        if (copies == null) {
            violations.add(new Violation(Kind.INVENTED, id, queue));
            return;
        }
        if (fingerprint(body) != message.fingerprint) {
            violations.add(new Violation(Kind.CORRUPTED, id, queue));
        }
        boolean first = copies.seen == 0;
        if (first && queue.equals(message.queue) && wasOvertaken(message)) {
            violations.add(new Violation(Kind.REORDERED, id, queue));
        }
        if (first || !redelivered) {
            copies.seen++;
            if (copies.seen > copies.sent) {
                violations.add(new Violation(Kind.UNMARKED_REPEAT, id, queue));
            }
        }
        if (redelivered) {
            redeliveries++;
        }
    }

    /** Call before sending the rejection, since the dead letter may arrive at once. */
    synchronized void rejecting(String id, String deadLetterQueue) {
        if (messages.containsKey(id)) {
            messages.get(id).sendTo(deadLetterQueue);
        }
    }

    /** Call once the ack is sent. Only this frees the broker of a message: a delivery or a rejection does not. */
    synchronized void acked(String id) {
        if (messages.containsKey(id)) {
            messages.get(id).acked = true;
        }
    }

    /** What is wrong already, whatever may still arrive. */
    synchronized List<Violation> violations() {
        return List.copyOf(violations);
    }

    /** The confirmed messages that are lost if nothing more arrives. */
    synchronized List<Violation> losses() {
        return messages.entrySet().stream()
                .filter(entry -> entry.getValue().confirmed && !entry.getValue().acked)
                .map(entry -> new Violation(Kind.LOST, entry.getKey(), entry.getValue().queue))
                .toList();
    }

    synchronized String summary() {
        return "%,d published, %,d confirmed, %,d marked redelivered"
                .formatted(messages.size(), confirms, redeliveries);
    }

    private boolean wasOvertaken(Message message) {
        return furthestByLane.merge(message.lane, message.position, Math::max) > message.position;
    }

    private static long fingerprint(byte[] body) {
        var checksum = new CRC32C();
        checksum.update(body);
        return (long) body.length << Integer.SIZE | checksum.getValue();
    }
}
