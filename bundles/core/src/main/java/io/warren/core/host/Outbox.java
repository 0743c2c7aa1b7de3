package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;
import java.util.ArrayDeque;
import java.util.Iterator;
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
    }

    private final boolean replicated;
    private final Receipts receipts;
    private final ArrayDeque<Message> messages = new ArrayDeque<>(1);
    private @Nullable Sink sink;

    /** Publishes below this sequence number have been sent at least once. */
    private long sentBelow;

    Outbox(Shard shard, boolean replicated) {

        this.replicated = replicated;
        this.receipts = new Receipts(shard, Receipts.newOrigin(), 0);
    }

    long origin() {
        return receipts.origin();
    }

    long firstUnanswered() {
        return receipts.firstUnresolved();
    }

    boolean isEmpty() {
        return messages.isEmpty();
    }

    void add(Message message, Publisher publisher, long ticket) {
        int before = messages.size();
        messages.add(message);
        receipts.add(publisher, ticket, Outcome.ACCEPTED);
        if (sink != null) {
            sentBelow = receipts.nextSequence();
            sink.publish(message, publisher.whenDiverted(), before);
        }
    }

    void sendTo(Sink target) {
        sink = target;
        Iterator<Message> waiting = List.copyOf(messages).iterator();
        long first = firstUnanswered();
        long resentBelow = sentBelow;
        sentBelow = receipts.nextSequence();
        int before = 0;
        for (Publisher publisher : receipts.publishers()) {
            Message message = waiting.next();
            // A queue with one copy may deliver before it syncs, and so forget in a crash that it had the message.
            boolean doubtful = !replicated && first + before < resentBelow;
            target.publish(doubtful ? asRepeat(message) : message, publisher.whenDiverted(), before++);
        }
    }

    private static Message asRepeat(Message message) {
        return new Message(message.address(), message.properties(), message.body(), true);
    }

    void hold() {
        sink = null;
    }

    void resolved(long firstSequence, long lastSequence, Outcome outcome) {
        if (firstSequence != firstUnanswered()) {
            throw new IllegalStateException("publish " + firstSequence + " was answered before " + firstUnanswered());
        }
        resolveThrough(lastSequence, outcome);
    }

    /** Gives up on every publish. */
    void refuseAll() {
        resolveThrough(sentBelow - 1, Outcome.UNKNOWN);
        resolveAll(Outcome.REFUSED);
    }

    void resolveAll(Outcome outcome) {
        resolveThrough(receipts.nextSequence() - 1, outcome);
    }

    private void resolveThrough(long sequence, Outcome outcome) {
        for (long next = firstUnanswered(); next <= sequence; next++) {
            messages.remove();
        }
        receipts.resolveThrough(sequence, outcome);
    }
}
