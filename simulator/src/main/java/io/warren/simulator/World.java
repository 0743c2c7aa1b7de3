package io.warren.simulator;

import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Simulated time, in microseconds, and the one source of chance. */
public final class World {
    public static final long MILLI = 1000;
    public static final long SECOND = 1000 * MILLI;

    private record Event(long time, long order, Runnable action) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
        }
    }

    public final Random random;
    public final Set<Enum<?>> reached = new HashSet<>();

    private final Set<Enum<?>> bugs;
    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long order;

    /** @param bugs planted in the fakes, to show that the checks catch them */
    public World(long seed, Enum<?>... bugs) {
        random = new Random(new SplittableRandom(seed).nextLong());
        this.bugs = Set.of(bugs);
    }

    public boolean has(Enum<?> bug) {
        return bugs.contains(bug);
    }

    public long now() {
        return now;
    }

    public void at(long time, Runnable action) {
        events.add(new Event(Math.max(time, now), order++, action));
    }

    public void after(long delay, Runnable action) {
        at(now + delay, action);
    }

    public void reachIf(boolean happened, Enum<?> milestone) {
        if (happened) {
            reached.add(milestone);
        }
    }

    public boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public UUID newId() {
        return new UUID(random.nextLong(), random.nextLong());
    }

    /** Says whether the condition came true in time. */
    public boolean runUntil(BooleanSupplier condition, long patience) {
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

    public void run(long duration) {
        runUntil(() -> false, duration);
    }

    public boolean isIdle() {
        return events.isEmpty();
    }
}
