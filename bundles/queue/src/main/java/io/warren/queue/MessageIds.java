package io.warren.queue;

import io.warren.spi.queue.Intake;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.storage.KeyRanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The ids that a queue has seen, so that a resend is not queued twice, and how far each origin has been answered. */
final class MessageIds {
    private static final class Origin {
        final long bootId;
        final KeyRanges seen = new KeyRanges();
        long latest;
        long highest = -1;
        long answeredBelow;
        boolean unanswered;
        boolean noteOutdated;

        Origin(long bootId) {
            this.bootId = bootId;
        }
    }

    private final LogWriter log;
    private final QueueContext context;
    private final Map<Long, long[]> recovered = new HashMap<>();

    /** The origins heard from since the queue was opened: at most one for each node. */
    private final List<Origin> active = new ArrayList<>(1);

    MessageIds(LogWriter log, QueueContext context) {
        this.log = log;
        this.context = context;
    }

    void recover(long bootId, long[] seen) {
        recovered.put(bootId, seen);
    }

    /** Notes that the id awaits an answer. If it has come before, gives what became of it then. */
    @Nullable
    Intake arrive(long bootId, long sequence, long answeredBelow) {
        Origin origin = originOf(bootId);
        origin.latest = sequence;
        origin.unanswered = true;
        if (answeredBelow > origin.answeredBelow) {
            // A refused id counts as seen only now that its nack has arrived: a resend must not pass for accepted.
            origin.answeredBelow = answeredBelow;
            origin.seen.add(0, answeredBelow - 1);
        }
        if (sequence > origin.highest) {
            origin.highest = sequence;
            return null;
        }
        return origin.seen.contains(sequence) ? Intake.QUEUED : Intake.REFUSED;
    }

    void accept(long bootId, long sequence) {
        Origin origin = originOf(bootId);
        origin.seen.add(sequence);
        origin.noteOutdated = true;
    }

    void writeNotes() {
        for (Origin origin : active) {
            if (origin.noteOutdated) {
                origin.noteOutdated = false;
                log.set(NoteKind.SEEN.note(origin.bootId, origin.seen.toArray()));
            }
        }
    }

    /** Answers every id that has arrived, once what has been flushed is committed. */
    void answerAfterCommit() {
        for (Origin origin : active) {
            if (origin.unanswered) {
                origin.unanswered = false;
                long through = origin.latest;
                log.afterCommit(() -> context.resolved(origin.bootId, through));
            }
        }
    }

    private Origin originOf(long bootId) {
        for (int i = 0; i < active.size(); i++) {
            if (active.get(i).bootId == bootId) {
                return active.get(i);
            }
        }
        Origin origin = new Origin(bootId);
        long[] seen = Objects.requireNonNullElse(recovered.remove(bootId), new long[0]);
        for (int i = 0; i < seen.length; i += 2) {
            origin.seen.add(seen[i], seen[i + 1]);
            origin.highest = seen[i + 1];
        }
        active.add(origin);
        return origin;
    }
}
