package io.warren.mirroring;

import java.util.ArrayDeque;
import java.util.Deque;

/** How far a master's log is committed, and what waits for that. */
final class Commits {
    private record Waiter(long index, Runnable action) {}

    private final Deque<Waiter> waiters = new ArrayDeque<>(1);
    private long index;

    long index() {
        return index;
    }

    /** Runs an action once an index is committed, which may be now. Indexes must not go down from call to call. */
    void after(long awaited, Runnable action) {
        if (awaited <= index) {
            action.run();
        } else {
            waiters.add(new Waiter(awaited, action));
        }
    }

    void advanceTo(long committed) {
        index = committed;
        while (!waiters.isEmpty() && waiters.element().index() <= committed) {
            waiters.remove().action().run();
        }
    }
}
