package io.warren.core.host;

import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;
import java.security.SecureRandom;
import java.util.ArrayDeque;

/**
 * Gives each publish to a queue its sequence number, and remembers whom to answer. Consecutive publishes from one channel share
 * an entry, and are answered together.
 */
final class Receipts {
    private static final class Run {
        final Publisher publisher;
        final Outcome outcome;
        long firstTicket;
        long count;

        Run(Publisher publisher, long firstTicket, Outcome outcome) {
            this.publisher = publisher;
            this.firstTicket = firstTicket;
            this.outcome = outcome;
        }
    }

    private static final SecureRandom RANDOM = new SecureRandom();

    /** This node's part of the message ids. It is drawn with the counter, so no id comes twice however the broker restarts. */
    private final long origin = RANDOM.nextLong();

    private final Shard shard;
    private final ArrayDeque<Run> runs = new ArrayDeque<>(1);
    private long nextSequence;
    private long firstUnresolved;

    Receipts(Shard shard) {
        this.shard = shard;
    }

    long origin() {
        return origin;
    }

    long nextSequence() {
        return nextSequence;
    }

    /** Records the publish that has {@link #nextSequence()}, and how it will end if the queue does not fail first. */
    void add(Publisher publisher, long ticket, Outcome outcome) {
        nextSequence++;
        Run run = runs.peekLast();
        if (run == null
                || run.publisher != publisher
                || run.outcome != outcome
                || run.firstTicket + run.count != ticket) {
            run = new Run(publisher, ticket, outcome);
            runs.add(run);
        }
        run.count++;
    }

    void resolveThrough(long sequence) {
        while (firstUnresolved <= sequence) {
            Run run = runs.element();
            resolve(run, Math.min(run.count, sequence - firstUnresolved + 1), run.outcome);
        }
    }

    /** Ends every publish that the queue had not refused with this outcome. */
    void resolveAll(Outcome outcome) {
        while (!runs.isEmpty()) {
            Run run = runs.element();
            resolve(run, run.count, run.outcome == Outcome.ACCEPTED ? outcome : run.outcome);
        }
    }

    private void resolve(Run oldest, long count, Outcome outcome) {
        oldest.publisher.resolved(shard, oldest.firstTicket, oldest.firstTicket + count - 1, outcome);
        oldest.firstTicket += count;
        oldest.count -= count;
        firstUnresolved += count;
        if (oldest.count == 0) {
            runs.remove();
        }
    }
}
