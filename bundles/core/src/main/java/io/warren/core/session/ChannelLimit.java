package io.warren.core.session;

import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The prefetch limit that all of a channel's consumers share. Shards take from it as they deliver. The connection's thread gives
 * back, and wakes only as many waiting consumers as there is room for, longest waiting first, so that none starves.
 */
final class ChannelLimit {
    private final AtomicInteger held = new AtomicInteger();
    private final ArrayDeque<ConsumerLink> waiting = new ArrayDeque<>(1);
    private volatile int limit;
    private int waking;

    /** On any thread. */
    boolean hasRoom() {
        int current = limit;
        return current == 0 || held.get() < current;
    }

    /** On any thread. */
    int room() {
        int current = limit;
        return current == 0 ? Integer.MAX_VALUE : current - held.get();
    }

    /** On any thread. */
    boolean tryTake() {
        while (true) {
            int current = limit;
            int taken = held.get();
            if (current != 0 && taken >= current) {
                return false;
            }
            if (held.compareAndSet(taken, taken + 1)) {
                return true;
            }
        }
    }

    int limit() {
        return limit;
    }

    void set(int newLimit) {
        limit = newLimit;
        wake();
    }

    void giveBack(int count) {
        held.addAndGet(-count);
        wake();
    }

    void await(ConsumerLink consumer) {
        waiting.add(consumer);
        wake();
    }

    void forget(ConsumerLink consumer) {
        waiting.remove(consumer);
    }

    private void wake() {
        while (!waiting.isEmpty() && (limit == 0 || held.get() + waking < limit)) {
            waking++;
            // Its queue may have nothing for it by now, in which case the room goes to the next in line.
            waiting.remove().wakeForChannel(() -> {
                waking--;
                wake();
            });
        }
    }
}
