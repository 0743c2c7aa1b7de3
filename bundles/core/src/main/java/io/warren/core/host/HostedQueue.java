package io.warren.core.host;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Message;
import io.warren.api.status.Depth;
import io.warren.api.status.QueueInfo;
import io.warren.core.count.Meter;
import io.warren.core.policy.Effective;
import io.warren.core.remote.Party;
import io.warren.core.remote.Signal;
import io.warren.core.remote.Switchboard;
import io.warren.core.shard.Shard;
import io.warren.spi.cluster.Link;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.replication.Replica;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A declared queue, as every node has it. The {@link Station} runs it if and while this node is the one to. Clients use the station
 * directly if that can never change, and otherwise a {@link Front}, which follows the queue from node to node.
 *
 * <p>What describes the queue may be read on any thread. Everything else happens on its shard, unless a method says otherwise.
 */
public final class HostedQueue implements Party {

    private final ShardMemory memory;
    private final Hosting hosting;
    private final Surroundings surroundings;
    private final Meter meter = new Meter();
    private final Station station;
    private volatile QueueSpec spec;
    private volatile @Nullable Front front;

    /** The one that the shard has taken up, a moment after the definitions. */
    private Placement placement;

    private volatile QueueSetup setup;
    private volatile int wantedCopies;
    private volatile boolean gone;

    HostedQueue(QueueSpec spec, ShardMemory memory, Hosting hosting, Surroundings surroundings) {
        this.spec = spec;
        this.memory = memory;
        this.hosting = hosting;
        this.surroundings = surroundings;
        this.setup = new QueueSetup(null, Effective.declared(spec.definition().arguments()));
        this.wantedCopies = spec.placement().copies();
        this.placement = spec.placement();
        this.station = new Station(this);
        this.front = isHome() ? null : new Front(this);
    }

    public QueueSpec spec() {
        return spec;
    }

    public QueueDefinition definition() {
        return spec.definition();
    }

    public String name() {
        return spec.definition().name();
    }

    public Shard shard() {
        return memory.shard();
    }

    public ShardMemory memory() {
        return memory;
    }

    public boolean isGone() {
        return gone;
    }

    public Effective effective() {
        return setup.effective();
    }

    public int wantedCopies() {
        return wantedCopies;
    }

    /** On any thread. */
    public void wantCopies(int copies) {
        wantedCopies = copies;
    }

    /** On any thread: the id of the node that is known to lead the queue. */
    public @Nullable UUID leader() {
        Front standIn = front;
        return standIn == null ? hosting.links().self().id() : standIn.search().leader();
    }

    /** On any thread. The queue takes it up when it is next {@linkplain #configure configured}. */
    public void place(Placement changed) {
        spec = spec.placed(changed);
        wantedCopies = changed.copies();
    }

    /** On any thread: whether its policy asks for mirrors, and its home has yet to act on that. */
    public boolean awaitsMirroring() {
        return !gone
                && !spec.placement().isReplicated()
                && hosting.mirrorsFor(definition(), setup.type(), effective().arguments()) != null;
    }

    Placement placement() {
        return placement;
    }

    boolean isReplicated() {
        return placement.isReplicated();
    }

    boolean isMirrored() {
        return placement.isMirrored();
    }

    boolean mayRunHere() {
        return isReplicated() || isHome();
    }

    private boolean isHome() {
        return placement.home().equals(hosting.links().self().name());
    }

    /** Whether this node's clients are kept for the queue's next run. Once they are, that stays so. */
    boolean hasFront() {
        return front != null;
    }

    QueueSetup setup() {
        return setup;
    }

    Meter meter() {
        return meter;
    }

    Hosting hosting() {
        return hosting;
    }

    Surroundings surroundings() {
        return surroundings;
    }

    Station station() {
        return station;
    }

    Switchboard switchboard() {
        return hosting.dispatcher().boardOf(shard());
    }

    /** On any thread: refuses a connection that may not use the queue. */
    public void checkAccess(QueueOwner client) {
        if (spec.owner() != null && spec.owner() != client) {
            throw locked();
        }
    }

    public BrokerException locked() {
        return ReplyCode.RESOURCE_LOCKED.because("cannot obtain exclusive access to locked " + this
                + ". It belongs to another connection, or was declared with another exclusive flag.");
    }

    /** On any thread: starts the queue, or brings it in line. On completion it has let go of plugins that are not in the setup. */
    public CompletableFuture<Void> configure(QueueSetup newSetup) {
        setup = newSetup;
        return onShard(done -> {
            if (hosting.isClustered() && !gone) {
                hosting.dispatcher().add(spec.id(), switchboard(), this);
            }
            takeUpPlacement(done);
        });
    }

    private void takeUpPlacement(Runnable done) {
        Placement wanted = spec.placement();
        if (station.isMoving() || (!wanted.equals(placement) && station.isBusy())) {
            // By mailbox, so that the requests which waited beside it are served first.
            station.defer(() -> shard().execute(() -> takeUpPlacement(done)));
            return;
        }
        if (!wanted.equals(placement) && !gone) {
            Placement before = placement;
            placement = wanted;
            followMoves();
            station.relocate(before);
        }
        askForMirrors();
        station.configure(done);
    }

    private void followMoves() {
        if (front != null) {
            front.search().relocated();
        } else if (!isHome()) {
            Front standIn = new Front(this);
            front = standIn;
            RunningQueue serving = station.serving();
            if (serving != null) {
                standIn.search().stationChanged();
                standIn.takeOn(serving.localConsumers());
            }
        }
    }

    /** Only the home can tell that its copy is the one to begin with. */
    private void askForMirrors() {
        MirrorProvider provider = isHome() && !gone
                ? hosting.mirrorsFor(definition(), setup.type(), effective().arguments())
                : null;
        if (provider != null) {
            Placement mirrored = Placement.mirrored(
                    provider.name(), List.of(hosting.links().self().id()));
            surroundings.relocate(new Relocation(this, placement, mirrored, () -> true));
        }
    }

    /** On any thread: closes the queue for good, keeping its data. */
    public CompletableFuture<Void> stop() {
        return onShard(done -> station.stop(() -> {
            stopSearching();
            done.run();
        }));
    }

    /** On any thread: ends a queue whose definition has gone. */
    public void discard() {
        shard().execute(() -> {
            gone = true;
            hosting.dispatcher().remove(spec.id());
            stopSearching();
            station.discard();
        });
    }

    private void stopSearching() {
        if (front != null) {
            front.search().stop();
        }
    }

    private CompletableFuture<Void> onShard(Consumer<Runnable> work) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        shard().execute(() -> work.accept(() -> done.complete(null)));
        return done;
    }

    public void publish(Message message, Publisher publisher, long ticket) {
        if (front == null) {
            station.publish(message, publisher, ticket);
        } else {
            front.publish(message, publisher, ticket);
        }
    }

    public QueueService service() {
        return front == null ? station : front;
    }

    /** Removes the definition, and then answers with {@code messages}. */
    void undefine(long messages, Reply<Long> reply) {
        surroundings
                .undefine(this)
                .whenCompleteAsync(
                        (unused, failure) -> {
                            if (failure == null) {
                                reply.answer(messages);
                            } else {
                                reply.refuse(failure);
                            }
                        },
                        shard());
    }

    /** Whether the queue runs on this node. Only then do its depth, consumers and counts mean anything. */
    public boolean isLeading() {
        return station.running() != null;
    }

    /** This node's part of a replicated queue's log. */
    public @Nullable Replica replica() {
        return station.replica();
    }

    public Depth depth() {
        RunningQueue running = station.running();
        return running == null ? Depth.EMPTY : running.depth();
    }

    public int consumerCount() {
        RunningQueue running = station.running();
        return running == null ? 0 : running.consumerCount();
    }

    public QueueInfo describe(String node) {
        Depth depth = depth();
        RunningQueue running = station.running();
        QueueOwner owner = spec.owner();
        return new QueueInfo(
                surroundings.name(),
                definition(),
                spec.type(),
                node,
                station.trouble(),
                owner == null ? null : owner.name(),
                effective().policy(),
                depth,
                running == null ? List.of() : running.describeConsumers(),
                meter.read(),
                null);
    }

    /** The queue has begun to serve here, or has ceased to, or can no longer run here at all. */
    void stationChanged() {
        if (front != null) {
            front.search().stationChanged();
        }
    }

    @Override
    public void receive(Link link, long call, Signal signal) {
        if (signal instanceof Signal.ToLeader request) {
            station.reception().receive(link, call, request);
        } else if (front != null) {
            front.search().receive(link, call, signal);
        }
    }

    @Override
    public void linkOpened(Link link) {
        if (front != null) {
            station.reception().announceTo(link);
            front.search().linkOpened();
        }
    }

    @Override
    public void linkClosed(Link link) {
        station.reception().linkClosed(link);
        if (front != null) {
            front.search().linkClosed(link);
        }
    }

    BrokerException unavailable(@Nullable String why) {
        return ReplyCode.NOT_FOUND.because(gone ? "no " + this : this + " is unavailable: " + why);
    }

    @Override
    public String toString() {
        return surroundings.describe("queue", name());
    }
}
