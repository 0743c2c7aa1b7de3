package io.warren.core.remote;

import io.warren.core.shard.Shard;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One shard's links, and what its queues send over them: a parcel for each node and batch. Used on that shard's thread alone. */
public final class Switchboard {
    /** A parcel goes early at this size, so that none nears the limit of a payload. */
    private static final int FULL_PARCEL_BYTES = 1 << 20;

    /** The number of the signals that belong to no call. */
    public static final long NO_CALL = 0;

    private final Shard shard;
    private final Map<UUID, Party> parties = new HashMap<>();
    private final Map<String, Link> linksByName = new HashMap<>();
    private final Map<String, Long> lostAt = new HashMap<>();
    private final Map<Link, Parcel> parcels = new HashMap<>();
    private final Map<Link, Allowance> allowances = new HashMap<>();
    private final Runnable dispatch = this::dispatch;
    private final long startedAt;
    private long lastCall = NO_CALL;

    Switchboard(Shard shard) {
        this.shard = shard;
        this.startedAt = shard.timers().now();
    }

    public Collection<Link> links() {
        return linksByName.values();
    }

    public @Nullable Link linkTo(String node) {
        return linksByName.get(node);
    }

    /** Since when a node that has no link has had none. */
    public long awaySince(String node) {
        return lostAt.getOrDefault(node, startedAt);
    }

    /** All the calls on a link share one, whose size the first gives. */
    public Allowance allowance(Link link, long bytes) {
        return allowances.computeIfAbsent(link, first -> new Allowance(bytes));
    }

    public long newCall() {
        return ++lastCall;
    }

    public void send(Link link, UUID queue, long call, Signal signal) {
        if (parcels.isEmpty()) {
            shard.sendAfterFlush(dispatch);
        }
        Parcel parcel = parcels.computeIfAbsent(link, first -> new Parcel());
        parcel.add(queue, call, signal);
        if (parcel.size() >= FULL_PARCEL_BYTES) {
            parcels.remove(link);
            link.send(Dispatcher.TOPIC, Lane.DATA, parcel);
        }
    }

    public void broadcast(UUID queue, Signal signal) {
        links().forEach(link -> send(link, queue, NO_CALL, signal));
    }

    private void dispatch() {
        parcels.forEach((link, parcel) -> link.send(Dispatcher.TOPIC, Lane.DATA, parcel));
        parcels.clear();
    }

    Shard shard() {
        return shard;
    }

    void add(UUID queue, Party party) {
        parties.put(queue, party);
    }

    void remove(UUID queue) {
        parties.remove(queue);
    }

    void receive(Link link, Parcel.Run run) {
        Party party = parties.get(run.queue());
        for (Signal signal : run.signals()) {
            if (party != null) {
                party.receive(link, run.call(), signal);
            } else if (signal instanceof Signal.Open) {
                // This node has yet to hear of the queue, or the caller of its deletion.
                send(link, run.queue(), run.call(), Signal.Closed.TRY_AGAIN);
            }
        }
    }

    void opened(Link link) {
        linksByName.put(link.peer().name(), link);
        parties.values().forEach(party -> party.linkOpened(link));
    }

    void closed(Link link) {
        if (linksByName.remove(link.peer().name(), link)) {
            lostAt.put(link.peer().name(), shard.timers().now());
        }
        parties.values().forEach(party -> party.linkClosed(link));
        allowances.remove(link);
    }
}
