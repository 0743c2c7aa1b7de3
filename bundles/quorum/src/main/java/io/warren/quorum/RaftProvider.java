package io.warren.quorum;

import io.warren.spi.post.Letter;
import io.warren.spi.post.Post;
import io.warren.spi.post.Protocol;
import io.warren.spi.replication.Replica;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one Raft group for each log. */
final class RaftProvider implements ReplicaProvider, Protocol {
    static final String NAME = "raft";
    static final String TOPIC = "raft";

    final Post post;

    private final LogProvider local;
    private final Supplier<UUID> self;
    private final Limits limits;
    private final Map<Worker, Station> stations = new ConcurrentHashMap<>();

    /** @param self gives the node's id, which changes when it joins a cluster */
    RaftProvider(LogProvider local, Supplier<UUID> self, Limits limits) {
        this.local = local;
        this.self = self;
        this.limits = limits;
        post = new Post(this, limits.fetches());
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Replica open(UUID id, List<UUID> founders, Worker worker, LogListener listener) {
        Station station = stations.computeIfAbsent(worker, unused -> new Station(post.officeOf(worker), limits));
        return new RaftReplica(id, self.get(), List.copyOf(founders), station, local, listener);
    }

    @Override
    public String topic() {
        return TOPIC;
    }

    @Override
    public byte format() {
        return Frame.FORMAT;
    }

    @Override
    public @Nullable Letter answerAbsent(UUID log, UUID sender, Decoder letter) {
        Frame frame = Frame.read(sender, letter);
        return frame.kind().isLeadersRequest()
                ? Frame.begin(log, Frame.Kind.ABSENT, frame.incarnation(), frame.sender(), frame.term())
                : null;
    }
}
