package io.warren.simulator;

import io.warren.spi.replication.Worker;
import java.util.ArrayDeque;
import java.util.Deque;

/** Runs tasks in batches, a little later, until its process ends. */
public final class FakeWorker implements Worker {
    private final World world;
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private final Deque<Runnable> endings = new ArrayDeque<>();
    private long frozenUntil;
    private boolean awake;
    private boolean dead;

    public FakeWorker(World world) {
        this.world = world;
    }

    public void kill() {
        dead = true;
    }

    public boolean isDead() {
        return dead;
    }

    public void freeze(long duration) {
        frozenUntil = world.now() + duration;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (!awake) {
            awake = true;
            world.at(Math.max(frozenUntil, world.now() + world.random.nextInt(50)), this::runBatch);
        }
    }

    private void runBatch() {
        awake = false;
        for (int left = tasks.size(); left > 0 && !dead; left--) {
            tasks.remove().run();
        }
        while (!endings.isEmpty() && !dead) {
            endings.remove().run();
        }
    }

    @Override
    public long now() {
        return world.now() / World.MILLI;
    }

    @Override
    public Timer schedule(long time, Runnable task) {
        boolean[] cancelled = {false};
        Runnable unlessCancelled = () -> {
            if (!cancelled[0]) {
                task.run();
            }
        };
        world.at(time * World.MILLI, () -> execute(unlessCancelled));
        return () -> cancelled[0] = true;
    }

    @Override
    public void atEndOfBatch(Runnable task) {
        endings.add(task);
    }
}
