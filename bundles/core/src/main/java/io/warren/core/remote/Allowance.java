package io.warren.core.remote;

import java.util.ArrayDeque;

/**
 * Bounds the publishes that one shard has unanswered on one link. A message for many queues is one array here, but arrives as a
 * copy for each, so the publishers' own credit does not protect the other node.
 */
public final class Allowance {
    private final long limit;
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private long spent;

    Allowance(long limit) {
        this.limit = limit;
    }

    public boolean hasRoom() {
        return spent < limit;
    }

    /** Runs a sender once, after those that asked before it. */
    public void whenRoom(Runnable sender) {
        waiting.add(sender);
    }

    public void spend(long bytes) {
        spent += bytes;
    }

    public void giveBack(long bytes) {
        spent -= bytes;
        while (hasRoom() && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }
}
