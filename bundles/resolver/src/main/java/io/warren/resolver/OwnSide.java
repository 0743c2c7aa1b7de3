package io.warren.resolver;

import io.warren.spi.cluster.Registration;
import io.warren.spi.partition.Side;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The {@link Side} of this node, as the last step left it. */
final class OwnSide implements Side {
    private final Chronicle chronicle;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private volatile Stance stance = Stance.PAUSED;
    private volatile boolean won;

    OwnSide(Chronicle chronicle) {
        this.chronicle = chronicle;
    }

    void set(Stance next, boolean hasWon) {
        boolean changed = next != stance || hasWon != won;
        // First, so that whoever sees the sides united knows who won.
        won = hasWon;
        stance = next;
        if (changed) {
            watchers.forEach(Runnable::run);
        }
    }

    @Override
    public Stance stance() {
        return stance;
    }

    @Override
    public boolean hasWon() {
        return won;
    }

    @Override
    public Registration watch(Runnable changed) {
        watchers.add(changed);
        return () -> watchers.remove(changed);
    }

    @Override
    public void merged(String queue, String fromNode, long recovered, long settled) {
        chronicle.note(
                Chronicle.Kind.MERGE,
                "merged " + queue + " from " + fromNode + ": " + recovered + " messages recovered, " + settled
                        + " settled");
    }
}
