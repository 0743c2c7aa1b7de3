package io.warren.quorum;

import java.util.EnumSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Simulated time, in microseconds, and the one source of chance. */
final class World {
    static final long MILLI = 1000;
    static final long SECOND = 1000 * MILLI;

    /** Bugs that a fake can have, to show that the checks catch them. */
    enum Bug {
        NONE,
        DISK_REPORTS_BEFORE_THE_SYNC,
        DISK_FORGETS_EVERYTHING,
        DISK_IGNORES_REMOVALS,
        DISK_MIXES_UP_BODIES,
        DISK_ANSWERS_READS_TWICE,
        DISK_LOSES_THE_COUNT_OF_SPACES,
        DISK_CUTS_NOTES_SHORT,
        DISK_KEEPS_CLEARED_NOTES,
        DISK_REPEATS_ITS_LAST_REPORT,
        LINKS_CLOSE_IN_SILENCE
    }

    private record Event(long time, long order, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
        }
    }

    final Random random;
    final Bug bug;
    final Set<Milestone> reached = EnumSet.noneOf(Milestone.class);

    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long order;

    World(long seed, Bug bug) {
        random = new Random(new SplittableRandom(seed).nextLong());
        this.bug = bug;
    }

    long now() {
        return now;
    }

    void at(long time, Runnable action) {
        events.add(new Event(Math.max(time, now), order++, action));
    }

    void after(long delay, Runnable action) {
        at(now + delay, action);
    }

    void reachIf(boolean happened, Milestone milestone) {
        if (happened) {
            reached.add(milestone);
        }
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    UUID newId() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** Says whether the condition came true in time. */
    boolean runUntil(BooleanSupplier condition, long patience) {
        long deadline = now + patience;
        while (!condition.getAsBoolean()) {
            if (events.isEmpty() || events.element().time() > deadline) {
                now = deadline;
                return false;
            }
            Event next = events.remove();
            now = next.time();
            next.action().run();
        }
        return true;
    }

    void run(long duration) {
        runUntil(() -> false, duration);
    }

    boolean isIdle() {
        return events.isEmpty();
    }
}
