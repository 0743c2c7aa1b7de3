package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;

/** Takes what one {@link Outbox}, on this node or another, publishes to one running queue. Its tickets are the sequence numbers. */
final class Inlet implements Outbox.Sink {
    /** Hears how publishes ended, in order. Those that it has not heard of when the queue ends are for the outbox to send again. */
    interface Results {
        void resolved(long firstSequence, long lastSequence, Outcome outcome);
    }

    private record Relay(Results results, Outcome whenDiverted) implements Publisher {
        @Override
        public void resolved(Shard shard, long firstTicket, long lastTicket, Outcome outcome) {
            results.resolved(firstTicket, lastTicket, outcome);
        }
    }

    private final RunningQueue queue;
    private final Receipts receipts;
    private final Relay forClients;
    private final Relay forQueues;

    Inlet(RunningQueue queue, Receipts receipts, Results results) {
        this.queue = queue;
        this.receipts = receipts;
        this.forClients = new Relay(results, Outcome.REFUSED);
        this.forQueues = new Relay(results, Outcome.ACCEPTED);
        queue.admit(receipts);
    }

    @Override
    public void publish(Message message, Outcome whenDiverted, int unanswered) {
        if (queue.isServing()) {
            long sequence = receipts.nextSequence();
            queue.publish(
                    receipts,
                    sequence - unanswered,
                    message,
                    whenDiverted == Outcome.ACCEPTED ? forQueues : forClients,
                    sequence);
        }
    }

    void close() {
        queue.dismiss(receipts);
    }
}
