package io.warren.simulator;

import static java.util.Objects.requireNonNull;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What lies between two nodes: one link after another, each of which the two ends see open and close at their own moments. */
public final class Wire {
    public final Machine one;
    public final Machine other;

    public long latencyMicros = 100;
    public long bytes;

    private final World world;
    private final List<End> ends = new ArrayList<>();
    private boolean cut;

    public Wire(World world, Machine one, Machine other) {
        this.world = world;
        this.one = one;
        this.other = other;
    }

    public boolean joins(Machine node) {
        return one == node || other == node;
    }

    public void cut(long noticeMicros) {
        cut = true;
        reset(noticeMicros);
    }

    public void mend() {
        cut = false;
        connect();
    }

    /** Loses whatever is under way. Each end notices within the given time, and a new link opens once both have. */
    public void reset(long noticeMicros) {
        for (End end : ends) {
            if (!end.broken) {
                end.broken = true;
                world.after(world.random.nextLong(noticeMicros), end::close);
            }
        }
    }

    /** Whether a node has a link here, for all that it knows. */
    public boolean seemsOpenTo(Machine node) {
        return ends.stream().anyMatch(end -> end.open && !end.peer.equals(node.peer));
    }

    public void connect() {
        if (cut || !ends.isEmpty() || one.receiver == null || other.receiver == null) {
            return;
        }
        End first = new End(one.receiver, other.peer);
        End second = new End(other.receiver, one.peer);
        first.far = second;
        second.far = first;
        ends.addAll(List.of(first, second));
        ends.forEach(end -> world.at(end.opensAt, () -> {
            if (!end.broken) {
                end.open = true;
                end.receiver.opened(end);
            }
        }));
    }

    private final class End implements Link {
        final Receiver receiver;
        final Peer peer;
        final long opensAt = world.now() + world.random.nextLong(World.MILLI);
        final Map<Lane, Long> lastArrival = new EnumMap<>(Lane.class);

        @Nullable
        End far;

        boolean open;
        boolean broken;

        End(Receiver receiver, Peer peer) {
            this.receiver = receiver;
            this.peer = peer;
        }

        void close() {
            if (open && !world.has(Bug.LINKS_CLOSE_IN_SILENCE)) {
                receiver.closed(this);
            }
            open = false;
            ends.remove(this);
            connect();
        }

        @Override
        public Peer peer() {
            return peer;
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public void send(String topic, Lane lane, Payload payload) {
            bytes += payload.size();
            End target = requireNonNull(far);
            long arrival = world.now() + latencyMicros / 2 + world.random.nextLong(latencyMicros);
            world.at(lastArrival.merge(lane, Math.max(arrival, target.opensAt), Math::max), () -> {
                if (!broken) {
                    target.receiver.received(target, ByteBuffer.wrap(Bytes.of(payload.size(), payload::writeTo)));
                }
            });
        }

        @Override
        public CompletableFuture<byte[]> call(String topic, Lane lane, byte[] request) {
            throw new UnsupportedOperationException("replicas make no calls");
        }
    }
}
