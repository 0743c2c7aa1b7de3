package io.warren.quorum;

import io.warren.simulator.FakeDisk;
import io.warren.simulator.Machine;
import io.warren.simulator.World;
import io.warren.spi.cluster.Receiver;
import java.util.LinkedHashMap;
import java.util.Map;

/** A machine that runs Raft. */
final class Node extends Machine {
    final RaftDisk disk;
    final Map<History, Owner> owners = new LinkedHashMap<>();

    RaftProvider provider;

    private final Limits limits;

    Node(World world, String name, Limits limits) {
        super(world, name);
        this.limits = limits;
        disk = new RaftDisk(world);
    }

    @Override
    public FakeDisk disk() {
        return disk;
    }

    @Override
    protected Receiver boot() {
        provider = new RaftProvider(disk, peer::id, limits);
        return provider.post;
    }

    @Override
    protected void halted() {
        owners.clear();
    }

    void open(History history) {
        worker.execute(() -> owners.computeIfAbsent(history, unused -> new Owner(world, this, history)));
    }

    void close(History history) {
        worker.execute(() -> {
            Owner owner = owners.remove(history);
            if (owner != null) {
                owner.close();
            }
        });
    }
}
