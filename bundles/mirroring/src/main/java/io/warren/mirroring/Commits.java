package io.warren.mirroring;

import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** How far a master's log is committed, and what waits for that. */
final class Commits {
    private record Waiter(long index, Runnable action) {}

    private record Additions(long index, List<Item> items) {}

    private final Deque<Waiter> waiters = new ArrayDeque<>(1);
    private final Deque<Additions> uncommitted = new ArrayDeque<>(1);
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

    void appended(long batchIndex, List<Item> added) {
        uncommitted.add(new Additions(batchIndex, added));
    }

    KeyRanges uncommittedKeys() {
        KeyRanges keys = new KeyRanges();
        uncommitted.forEach(batch -> batch.items().forEach(item -> keys.add(item.key())));
        return keys;
    }

    void advanceTo(long committed) {
        index = committed;
        while (!uncommitted.isEmpty() && uncommitted.element().index() <= committed) {
            uncommitted.remove();
        }
        while (!waiters.isEmpty() && waiters.element().index() <= committed) {
            waiters.remove().action().run();
        }
    }
}
