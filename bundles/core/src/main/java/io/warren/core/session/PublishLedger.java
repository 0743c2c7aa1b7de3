package io.warren.core.session;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Publisher;
import io.warren.core.shard.Shard;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A channel's publishes that are still with their queues, in a ring of arrays. Every publish passes through it: its end returns
 * the connection's credit, and is what a confirm or a commit reports. Publishes leave in the order they came, so
 * that one confirm covers many, unless the oldest is stuck.
 */
final class PublishLedger implements Publisher {
    private static final int FIRST_CAPACITY = 8;

    /** What it costs to have a message on its way to one more queue. */
    private static final int BYTES_PER_QUEUE = 48;

    /** What a publish that has ended costs for as long as an older one keeps it in the ring. */
    private static final int BYTES_PER_ENTRY = 16;

    private static final long STUCK_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private record Publish(HostedQueue queue, Message message, Publisher publisher, long ticket) implements Runnable {
        @Override
        public void run() {
            queue.publish(message, publisher, ticket);
        }
    }

    /** Hears that the oldest publishes have ended, all in the same way; or a single later one, if it may overtake. */
    interface Listener {
        void ended(long firstTicket, long lastTicket, Outcome outcome);
    }

    private final ClientConnection connection;
    private final Listener listener;
    private final Runnable release = this::release;
    private int[] unanswered = new int[FIRST_CAPACITY];
    private int[] bytes = new int[FIRST_CAPACITY];
    /** Null for a publish that has been reported. */
    private @Nullable Outcome[] outcomes = new Outcome[FIRST_CAPACITY];

    private long oldest;
    private long next;
    private boolean releaseDue;
    private boolean overtakingAllowed;
    private boolean watching;
    private long stuckTicket = -1;

    PublishLedger(ClientConnection connection, Listener listener) {
        this.connection = connection;
        this.listener = listener;
    }

    long nextTicket() {
        return next;
    }

    void allowOvertaking() {
        overtakingAllowed = true;
    }

    long unresolved() {
        return next - oldest;
    }

    static int costOf(Message message, List<HostedQueue> queues) {
        return message.footprint() + BYTES_PER_QUEUE * queues.size();
    }

    /** Gives a message the next ticket, and sends it to its queues' shards. */
    void send(Message message, List<HostedQueue> queues) {
        long ticket = open(queues.size(), costOf(message, queues));
        for (int i = 0; i < queues.size(); i++) {
            HostedQueue queue = queues.get(i);
            connection.uplink(queue.shard()).send(new Publish(queue, message, this, ticket));
        }
    }

    private long open(int queues, int size) {
        if (next - oldest == unanswered.length) {
            grow();
        }
        int slot = slotOf(next);
        unanswered[slot] = queues;
        bytes[slot] = size;
        outcomes[slot] = Outcome.ACCEPTED;
        connection.credit().add(size);
        long ticket = next++;
        if (queues == 0) {
            if (stuckTicket == oldest) {
                connection.atEndOfTurn(() -> overtake(ticket));
            }
            releaseAtEndOfTurn();
        }
        return ticket;
    }

    @Override
    public void resolved(Shard shard, long firstTicket, long lastTicket, Outcome outcome) {
        connection.downlink(shard).send(() -> answered(firstTicket, lastTicket, outcome));
    }

    private void answered(long firstTicket, long lastTicket, Outcome outcome) {
        for (long ticket = firstTicket; ticket <= lastTicket; ticket++) {
            int slot = slotOf(ticket);
            unanswered[slot]--;
            if (outcome != Outcome.ACCEPTED) {
                outcomes[slot] = Objects.requireNonNull(outcomes[slot]).worse(outcome);
            }
            if (stuckTicket == oldest) {
                overtake(ticket);
            }
        }
        releaseAtEndOfTurn();
    }

    private void releaseAtEndOfTurn() {
        if (!releaseDue) {
            releaseDue = true;
            connection.atEndOfTurn(release);
        }
    }

    private void release() {
        releaseDue = false;
        while (hasEnded(oldest)) {
            long first = oldest;
            Outcome outcome = outcomes[slotOf(first)];
            while (hasEnded(oldest) && outcomes[slotOf(oldest)] == outcome) {
                connection.credit().add(-bytes[slotOf(oldest++)]);
            }
            if (outcome != null) {
                listener.ended(first, oldest - 1, outcome);
            }
        }
        if (oldest < next && !watching) {
            watching = true;
            long watched = oldest;
            var unused = connection.schedule(() -> checkProgress(watched), STUCK_AFTER_NANOS);
        }
    }

    /** A queue that has stalled must not hold back the confirms, or the credit, of publishes to others. */
    private void checkProgress(long watched) {
        watching = false;
        if (oldest == watched) {
            stuckTicket = oldest;
            for (long ticket = oldest; ticket < next; ticket++) {
                overtake(ticket);
            }
        } else {
            release();
        }
    }

    private void overtake(long ticket) {
        int slot = slotOf(ticket);
        Outcome outcome = outcomes[slot];
        if (ticket > oldest && hasEnded(ticket) && outcome != null) {
            connection.credit().add(BYTES_PER_ENTRY - bytes[slot]);
            bytes[slot] = BYTES_PER_ENTRY;
            if (overtakingAllowed) {
                outcomes[slot] = null;
                listener.ended(ticket, ticket, outcome);
            }
        }
    }

    private boolean hasEnded(long ticket) {
        return ticket < next && unanswered[slotOf(ticket)] == 0;
    }

    private int slotOf(long ticket) {
        return (int) ticket & (unanswered.length - 1);
    }

    /** With each array repeated in both halves, every ticket finds its entry under the wider mask too. */
    private void grow() {
        int size = unanswered.length;
        unanswered = Arrays.copyOf(unanswered, 2 * size);
        bytes = Arrays.copyOf(bytes, 2 * size);
        outcomes = Arrays.copyOf(outcomes, 2 * size);
        System.arraycopy(unanswered, 0, unanswered, size, size);
        System.arraycopy(bytes, 0, bytes, size, size);
        System.arraycopy(outcomes, 0, outcomes, size, size);
    }
}
