package io.warren.queue;

import io.warren.api.message.Message;
import io.warren.spi.queue.Forwarded;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.storage.KeyRanges;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Disposes of dead messages. With a dead-letter exchange each stays in this queue's log, hidden, until every queue that it is
 * forwarded to has accepted it. Only a window of them is under way; the rest wait like any backlog. After a refusal the letter
 * goes back to its place, and only the first is tried, at growing intervals, until one gets through.
 */
final class DeadLetters {
    static final int WINDOW_BYTES = 1 << 20;
    static final long LONGEST_PAUSE_MILLIS = 1000;

    private static final long SHORTEST_PAUSE_MILLIS = 10;

    private final String queue;
    private final QueueContext context;
    private final LogWriter log;
    private final Lanes lanes;
    private final DeadKeys keys;
    private final Map<DeathReason, Backlog> waiting = new EnumMap<>(DeathReason.class);

    /** By key, what became of letters that reached only some of their queues. */
    private final Map<Long, Forwarded> unfinished = new HashMap<>();

    private QueueRules.@Nullable DeadLetterTarget target;
    private boolean discarding;
    private long bytesUnderWay;
    private long pauseMillis;
    private long pausedUntil;

    DeadLetters(String queue, QueueContext context, LogWriter log, Lanes lanes) {
        this.queue = queue;
        this.context = context;
        this.log = log;
        this.lanes = lanes;
        this.keys = new DeadKeys(log);
    }

    /** Letters that are waiting when the target goes stay until there is one again, or the queue is purged. */
    void sendTo(QueueRules.@Nullable DeadLetterTarget newTarget) {
        target = newTarget;
        discarding &= newTarget == null;
    }

    /** Gives up the letters that have no target to wait for. */
    void purge() {
        discarding = target == null;
    }

    /** Whether a letter may have reached a queue without being finished here. */
    boolean anyHalfSent() {
        return bytesUnderWay > 0 || !unfinished.isEmpty();
    }

    /** Takes back the letters of one note, and takes their keys out of {@code live}. */
    void recover(long noteId, long[] note, KeyRanges live) {
        // Their target was probably refusing them. One goes ahead, so that later ones cannot overtake it.
        pauseMillis = SHORTEST_PAUSE_MILLIS;
        DeadKeys.Recovered dead = keys.recover(noteId, note);
        for (int range = 0; range < dead.keys().rangeCount(); range++) {
            live.remove(dead.keys().first(range), dead.keys().last(range));
            backlogOf(dead.reason())
                    .addStored(dead.keys().first(range), dead.keys().last(range));
        }
        laneOf(dead.keys().first(0)).recoverOut(dead.keys().size(), dead.bytes());
    }

    void writeNotes() {
        keys.writeNotes();
    }

    /** Takes a message that is out of its lane. */
    void add(Outstanding message, DeathReason reason) {
        if (target == null) {
            message.lane().finish(message);
            return;
        }
        if (message.kept()) {
            keys.add(message.key(), message.bodySize(), reason);
        }
        Backlog backlog = backlogOf(reason);
        message.lane().moveTo(backlog, message);
        forward(backlog, reason);
    }

    void add(Lane lane, QueuedMessage message, DeathReason reason) {
        if (target == null) {
            lane.finish(message);
        } else {
            add(lane.track(message), reason);
        }
    }

    /** Forwards what the window has room for. */
    void advance() {
        if (!waiting.isEmpty()) {
            waiting.forEach((reason, backlog) -> forward(backlog, reason));
        }
    }

    private void forward(Backlog backlog, DeathReason reason) {
        while ((target != null || discarding) && windowHasRoom()) {
            QueuedMessage dead = backlog.head();
            if (dead == null || !laneOf(dead.key()).mayDeliver(dead)) {
                return;
            }
            backlog.removeHead(dead);
            if (target == null) {
                finish(dead, reason);
            } else {
                send(dead, reason, target);
            }
        }
    }

    private boolean windowHasRoom() {
        if (context.now() < pausedUntil) {
            context.wakeAt(pausedUntil);
            return false;
        }
        return bytesUnderWay == 0
                || (pauseMillis == 0
                        && bytesUnderWay < WINDOW_BYTES
                        && context.memory().hasRoomFor((int) bytesUnderWay));
    }

    private void send(QueuedMessage dead, DeathReason reason, QueueRules.DeadLetterTarget to) {
        Forwarded earlier = unfinished.getOrDefault(dead.key(), new Forwarded(false, Set.of(), false));
        Obituary obituary = Obituary.of(dead.message(), queue, reason, to, context.now());
        boolean repeat = earlier.doubtful() || laneOf(dead.key()).mayHaveBeenForwarded(dead);
        Message letter = new Message(
                obituary.address(), obituary.properties(), dead.message().body(), repeat);
        bytesUnderWay += dead.footprint();
        context.memory().hold(dead.footprint());
        context.forward(letter, union(obituary.cycle(), earlier.holders()), result -> {
            bytesUnderWay -= dead.footprint();
            context.memory().release(dead.footprint());
            if (result.complete()) {
                pauseMillis = 0;
                finish(dead, reason);
            } else {
                retryLater(
                        dead,
                        reason,
                        new Forwarded(
                                false,
                                union(earlier.holders(), result.holders()),
                                earlier.doubtful() || result.doubtful()));
            }
        });
    }

    private void retryLater(QueuedMessage dead, DeathReason reason, Forwarded soFar) {
        if (soFar.doubtful() || !soFar.holders().isEmpty()) {
            unfinished.put(dead.key(), soFar);
        }
        Lane lane = laneOf(dead.key());
        lane.moveTo(backlogOf(reason), lane.track(dead));
        if (context.now() >= pausedUntil) {
            pauseMillis = Math.min(Math.max(2 * pauseMillis, SHORTEST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
            pausedUntil = context.now() + pauseMillis;
        }
    }

    private void finish(QueuedMessage dead, DeathReason reason) {
        unfinished.remove(dead.key());
        if (dead.kept()) {
            keys.remove(dead.key(), dead.bodySize(), reason);
        }
        laneOf(dead.key()).finish(dead);
    }

    private Backlog backlogOf(DeathReason reason) {
        return waiting.computeIfAbsent(
                reason,
                unused -> new Backlog(
                        log, context.memory(), item -> laneOf(item.key()).read(item)));
    }

    private Lane laneOf(long key) {
        return lanes.of(Lane.priorityOf(key));
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
        return second.isEmpty()
                ? first
                : Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
    }
}
