package io.warren.quorum;

import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.replication.Replica;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs one Raft group for each log, and takes what the links receive to the workers of the replicas. */
final class RaftProvider implements ReplicaProvider, Receiver {
    static final String NAME = "raft";
    static final String TOPIC = "raft";

    private final LogProvider local;
    private final Supplier<UUID> self;
    private final Limits limits;
    private final Map<UUID, RaftReplica> replicas = new ConcurrentHashMap<>();

    /** Guarded by this, as is {@link #openLinks}, so that a new station hears of each link exactly once. */
    private final Map<Worker, Station> stations = new LinkedHashMap<>();

    private final Map<UUID, Link> openLinks = new LinkedHashMap<>();

    /** @param self gives the node's id, which changes when it joins a cluster */
    RaftProvider(LogProvider local, Supplier<UUID> self, Limits limits) {
        this.local = local;
        this.self = self;
        this.limits = limits;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Replica open(UUID id, List<UUID> founders, Worker worker, LogListener listener) {
        RaftReplica replica = new RaftReplica(
                id, self.get(), List.copyOf(founders), stationOf(worker), local, listener, () -> replicas.remove(id));
        replicas.put(id, replica);
        return replica;
    }

    private synchronized Station stationOf(Worker worker) {
        return stations.computeIfAbsent(worker, unused -> new Station(worker, limits, openLinks.values()));
    }

    @Override
    public synchronized void opened(Link link) {
        openLinks.put(link.peer().id(), link);
        stations.forEach((worker, station) -> worker.execute(() -> station.opened(link)));
    }

    @Override
    public synchronized void closed(Link link) {
        openLinks.remove(link.peer().id());
        stations.forEach((worker, station) -> worker.execute(() -> station.closed(link)));
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        byte format = payload.get();
        if (format != Frame.FORMAT) {
            throw new IllegalArgumentException(
                    "a Raft message has format " + format + ", and this release reads " + Frame.FORMAT);
        }
        Map<Worker, List<Runnable>> deliveries = new LinkedHashMap<>(4);
        while (payload.hasRemaining()) {
            UUID log = new UUID(payload.getLong(), payload.getLong());
            int length = payload.getInt();
            Objects.checkFromIndexSize(payload.position(), length, payload.limit());
            byte[] bytes = new byte[length];
            payload.get(bytes);
            Frame.Received frame = Frame.Received.read(link.peer().id(), ByteBuffer.wrap(bytes));
            RaftReplica replica = replicas.get(log);
            if (replica != null) {
                deliveries
                        .computeIfAbsent(replica.station.worker, unused -> new ArrayList<>())
                        .add(() -> replica.receive(frame));
            } else if (frame.kind().isLeadersRequest()) {
                Parcel answer = new Parcel();
                answer.add(new Frame(log, Frame.Kind.ABSENT, frame.incarnation(), frame.sender(), frame.term()));
                link.send(TOPIC, Frame.Kind.ABSENT.lane, answer);
            }
        }
        deliveries.forEach((worker, tasks) -> worker.execute(() -> tasks.forEach(Runnable::run)));
    }
}
