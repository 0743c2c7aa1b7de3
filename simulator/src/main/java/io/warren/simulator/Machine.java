package io.warren.simulator;

import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A simulated node. Its disk and identity outlive its process. */
public abstract class Machine {
    public final Peer peer;

    /** That of the latest process. */
    public FakeWorker worker;

    protected final World world;

    /** Null while the process is down. */
    @Nullable
    Receiver receiver;

    protected Machine(World world, String name) {
        this.world = world;
        peer = new Peer(world.newId(), name, InetSocketAddress.createUnresolved(name, 1));
        worker = new FakeWorker(world);
    }

    public abstract FakeDisk disk();

    /** Makes what a new process runs, and gives whatever listens to its links. */
    protected abstract Receiver boot();

    /** Forgets what the process had in memory. */
    protected abstract void halted();

    public UUID id() {
        return peer.id();
    }

    public boolean isUp() {
        return receiver != null;
    }

    void start() {
        worker = new FakeWorker(world);
        receiver = boot();
    }

    void cutPower() {
        worker.kill();
        disk().cutPower();
        receiver = null;
        halted();
    }

    @Override
    public String toString() {
        return peer.name();
    }
}
