package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * This node's publishes to a queue that is, or may come to be, elsewhere. Each stays until it is answered, and is sent again, in
 * order and with the same id, to every new leader.
 */
final class Outbox {
    /** Takes publishes with consecutive sequence numbers, from the outbox's first unanswered one on. */
    interface Sink {
        /** Takes the next. Of those before it, {@code unanswered} have had no answer. */
        void publish(Message message, Outcome whenDiverted, int unanswered);

        /** If not, it calls {@link Outbox#proceed} when it has. */
        default boolean hasRoom() {
            return true;
        }
    }

    private record Unsent(Message message, Publisher publisher) {}

    private final boolean exact;
    private final Receipts receipts;
    private final ArrayDeque<Message> sent = new ArrayDeque<>(1);
    private final ArrayDeque<Unsent> unsent = new ArrayDeque<>(1);
    private @Nullable Sink sink;

    /** Publishes below this sequence number have been sent at least once. */
    private long sentBelow;

    /** @param exact whether every leader knows all that an earlier one may have delivered */
    Outbox(Shard shard, boolean exact) {
        this.exact = exact;
        this.receipts = new Receipts(shard, Receipts.newOrigin(), 0);
    }

    long origin() {
        return receipts.origin();
    }

    long firstUnanswered() {
        return receipts.firstUnresolved();
    }

    boolean isEmpty() {
        return sent.isEmpty() && unsent.isEmpty();
    }

    void add(Message message, Publisher publisher, long ticket) {
        receipts.add(publisher, ticket, Outcome.ACCEPTED);
        if (sink != null && unsent.isEmpty() && sink.hasRoom()) {
            send(sink, message, publisher);
        } else {
            unsent.add(new Unsent(message, publisher));
        }
    }

    void sendTo(Sink target) {
        sink = target;
        List<Publisher> publishers = receipts.publishers();
        while (!sent.isEmpty()) {
            Message message = sent.removeLast();
            // A queue with one copy may forget in a crash that it had the message, and a mirror may never have known.
            unsent.addFirst(new Unsent(exact ? message : message.asRepeat(), publishers.get(sent.size())));
        }
        proceed();
    }

    void proceed() {
        while (sink != null && !unsent.isEmpty() && sink.hasRoom()) {
            Unsent next = unsent.remove();
            send(sink, next.publisher().isSuperseded() ? next.message().asRepeat() : next.message(), next.publisher());
        }
    }

    private void send(Sink target, Message message, Publisher publisher) {
        int before = sent.size();
        sent.add(message);
        sentBelow = Math.max(sentBelow, firstUnanswered() + sent.size());
        target.publish(message, publisher.whenDiverted(), before);
    }

    void hold() {
        sink = null;
    }

    /** Gives the footprint of the messages that were answered. */
    long resolved(long firstSequence, long lastSequence, Outcome outcome) {
        if (firstSequence != firstUnanswered()) {
            throw new IllegalStateException("publish " + firstSequence + " was answered before " + firstUnanswered());
        }
        return resolveThrough(lastSequence, outcome);
    }

    /** Gives up on every publish. */
    void refuseAll() {
        resolveThrough(sentBelow - 1, Outcome.UNKNOWN);
        resolveAll(Outcome.REFUSED);
    }

    void resolveAll(Outcome outcome) {
        resolveThrough(receipts.nextSequence() - 1, outcome);
    }

    private long resolveThrough(long sequence, Outcome outcome) {
        long footprint = 0;
        for (long next = firstUnanswered(); next <= sequence; next++) {
            footprint += (sent.isEmpty() ? unsent.remove().message() : sent.remove()).footprint();
        }
        receipts.resolveThrough(sequence, outcome);
        return footprint;
    }
}
