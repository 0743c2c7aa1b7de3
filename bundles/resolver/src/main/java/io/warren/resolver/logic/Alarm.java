package io.warren.resolver.logic;

/** The time of one step, and the earliest later time that the step turned out to be waiting for. */
final class Alarm {
    private final long now;
    private long next = Standing.NEVER;

    Alarm(long now) {
        this.now = now;
    }

    long now() {
        return now;
    }

    long next() {
        return next;
    }

    /** If it has not, the resolver is to be asked again then. */
    boolean hasPassed(long time) {
        if (now < time) {
            wakeAt(time);
        }
        return now >= time;
    }

    void wakeAt(long time) {
        next = Math.min(next, time);
    }
}
