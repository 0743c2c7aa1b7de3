package io.warren.quorum;

import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** A simulated machine. Its disk and identity outlive its process. */
final class Node {
    final Peer peer;
    final FakeDisk disk;
    final Map<History, Owner> owners = new LinkedHashMap<>();

    /** Null while the process is down. */
    RaftProvider provider;

    FakeWorker worker;

    private final World world;
    private final Limits limits;

    Node(World world, String name, Limits limits) {
        this.world = world;
        this.limits = limits;
        peer = new Peer(world.newId(), name, InetSocketAddress.createUnresolved(name, 1));
        disk = new FakeDisk(world);
    }

    UUID id() {
        return peer.id();
    }

    void start() {
        worker = new FakeWorker(world);
        provider = new RaftProvider(disk, peer::id, limits);
    }

    void cutPower() {
        worker.kill();
        disk.cutPower();
        owners.clear();
        provider = null;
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

    @Override
    public String toString() {
        return peer.name();
    }
}
