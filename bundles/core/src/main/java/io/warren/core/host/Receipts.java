package io.warren.core.host;

import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives each of one origin's publishes to a queue its sequence number, and remembers whom to answer. Consecutive publishes from one
 * channel share an entry, and are answered together.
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

    private final Shard shard;
    private final long origin;
    private final ArrayDeque<Run> runs = new ArrayDeque<>(1);
    private long nextSequence;
    private long firstUnresolved;

    Receipts(Shard shard, long origin, long firstSequence) {
        this.shard = shard;
        this.origin = origin;
        this.nextSequence = firstSequence;
        this.firstUnresolved = firstSequence;
    }

    /** A node's part of its message ids. It is drawn with the counter, so no id comes twice however the broker restarts. */
    static long newOrigin() {
        return RANDOM.nextLong();
    }

    long origin() {
        return origin;
    }

    long nextSequence() {
        return nextSequence;
    }

    long firstUnresolved() {
        return firstUnresolved;
    }

    /** Whom each unresolved publish came from, oldest first. */
    List<Publisher> publishers() {
        return runs.stream()
                .flatMap(run -> Stream.generate(() -> run.publisher).limit(run.count))
                .toList();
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

    /**
     * Ends the publishes up to a sequence number: with {@code outcome}, unless they were refused. The number may be that of one which
     * has yet to be sent again.
     */
    void resolveThrough(long sequence, Outcome outcome) {
        while (firstUnresolved <= sequence && !runs.isEmpty()) {
            Run oldest = runs.element();
            long first = oldest.firstTicket;
            long count = Math.min(oldest.count, sequence - firstUnresolved + 1);
            oldest.firstTicket += count;
            oldest.count -= count;
            firstUnresolved += count;
            if (oldest.count == 0) {
                runs.remove();
            }
            oldest.publisher.resolved(
                    shard, first, first + count - 1, oldest.outcome == Outcome.ACCEPTED ? outcome : oldest.outcome);
        }
    }

    void resolveAll(Outcome outcome) {
        resolveThrough(nextSequence - 1, outcome);
    }
}
