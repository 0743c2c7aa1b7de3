package io.warren.core.session;

import io.warren.api.BrokerException;
import io.warren.api.message.Message;
import io.warren.api.session.Channel;
import io.warren.api.session.ChannelListener;
import io.warren.api.session.Connection;
import io.warren.api.session.ConnectionListener;
import io.warren.api.status.ClientIdentity;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.Event;
import io.warren.core.access.Identity;
import io.warren.core.count.Meter;
import io.warren.core.count.Scratchpad;
import io.warren.core.host.HostedQueue;
import io.warren.core.resource.Budgets;
import io.warren.core.shard.Shard;
import io.warren.core.topology.Requester;
import io.warren.core.topology.VirtualHost;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client's connection to a virtual host. As an executor it runs each task as a turn, on the connection's thread. */
public final class ClientConnection implements Connection, Executor {
    private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);
    private static final long RETRY_MILLIS = 2;

    private final Node node;
    private final VirtualHost host;
    private final Identity identity;
    private final Requester requester;
    private final ClientIdentity client;
    private final Instant connectedAt = Instant.now();
    private final Meter meter = new Meter();
    private final Scratchpad traffic;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final ScheduledExecutorService thread;
    private final ConnectionListener listener;

    private final PublishCredit credit;
    private final @Nullable Uplink[] uplinksByShard;
    private final List<Uplink> uplinks = new ArrayList<>(1);
    private final Set<ClientChannel> channels = new LinkedHashSet<>();
    private final ArrayDeque<Runnable> endOfTurn = new ArrayDeque<>();
    private final Runnable onAlarmsCleared = this::alarmsCleared;
    private boolean closing;
    private long turnNanos = System.nanoTime();
    private long unwrittenBulk;
    private boolean writable = true;
    private boolean blocked;
    private boolean ringFull;
    private boolean retryScheduled;

    public ClientConnection(
            Node node,
            Identity identity,
            VirtualHost host,
            ClientIdentity client,
            ScheduledExecutorService thread,
            ConnectionListener listener) {
        this.node = node;
        this.host = host;
        this.identity = identity;
        this.requester = identity.in(host, client.name());
        this.client = client;
        this.traffic = new Scratchpad(
                this::atEndOfTurn, meter, host.meter(), node.catalog().meter());
        this.thread = thread;
        this.listener = listener;
        this.credit = new PublishCredit(node.budgets());
        this.uplinksByShard = new Uplink[node.shardCount()];
    }

    @Override
    public Channel openChannel(String name, ChannelListener channelListener) {
        node.clients().admitChannel(requester);
        ClientChannel channel = new ClientChannel(this, name, channelListener);
        channels.add(channel);
        return channel;
    }

    @Override
    public boolean admitsPublish() {
        String alarm = node.alarms().reason();
        if (alarm != null && !blocked) {
            blocked = true;
            listener.blocked(alarm);
            node.alarms().whenClear(onAlarmsCleared);
        }
        if (blocked || ringFull) {
            return false;
        }
        boolean admitted = credit.isAvailable();
        if (!admitted && credit.owesNothing()) {
            // No answer from a queue is on its way to start the next turn.
            retrySoon();
        }
        return admitted;
    }

    private void alarmsCleared() {
        execute(() -> {
            blocked = false;
            listener.unblocked();
        });
    }

    @Override
    public void setWritable(boolean isWritable) {
        writable = isWritable;
        if (isWritable) {
            releaseBulk();
        }
        handOver();
    }

    /** Takes over the count of a large message that a shard has delivered. */
    void sending(Message message) {
        if (Budgets.isBulk(message.footprint())) {
            unwrittenBulk += message.footprint();
            if (closing) {
                releaseBulk();
            }
        }
    }

    private void releaseBulk() {
        if (unwrittenBulk > 0) {
            budgets().bulk().addAndGet(-unwrittenBulk);
            unwrittenBulk = 0;
        }
    }

    @Override
    public void countBytes(long received, long sent) {
        traffic.add(Event.BYTE_IN, received);
        traffic.add(Event.BYTE_OUT, sent);
    }

    @Override
    public void flush() {
        while (!endOfTurn.isEmpty()) {
            endOfTurn.remove().run();
        }
        credit.report();
        handOver();
    }

    private void handOver() {
        ringFull = false;
        for (int i = 0; i < uplinks.size(); i++) {
            Uplink uplink = uplinks.get(i);
            if (writable) {
                uplink.makeRoom();
            }
            ringFull |= !uplink.handOver();
        }
        if (ringFull) {
            retrySoon();
        }
    }

    private void retrySoon() {
        if (!retryScheduled) {
            retryScheduled = true;
            var unused = schedule(() -> retryScheduled = false, TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
        }
    }

    @Override
    public void execute(Runnable task) {
        try {
            thread.execute(() -> takeTurn(task));
        } catch (RejectedExecutionException stopped) {
            LOG.debug("Dropped news for a connection whose thread has stopped", stopped);
        }
    }

    Future<?> schedule(Runnable task, long delayNanos) {
        return thread.schedule(() -> takeTurn(task), delayNanos, TimeUnit.NANOSECONDS);
    }

    private void takeTurn(Runnable task) {
        turnNanos = System.nanoTime();
        task.run();
        flush();
        listener.turnEnded();
    }

    /** The stage, completing on the connection's thread. */
    <T> CompletableFuture<T> onOwnThread(CompletableFuture<T> stage) {
        return stage.isDone() ? stage : stage.whenCompleteAsync((value, failure) -> {}, this);
    }

    void atEndOfTurn(Runnable task) {
        endOfTurn.add(task);
    }

    Uplink uplink(Shard shard) {
        Uplink uplink = uplinksByShard[shard.index()];
        if (uplink == null) {
            uplink = new Uplink(shard, this);
            uplinksByShard[shard.index()] = uplink;
            uplinks.add(uplink);
        }
        return uplink;
    }

    /** On a shard that the connection has sent something to. */
    Downlink downlink(Shard shard) {
        return Objects.requireNonNull(uplinksByShard[shard.index()]).downlink();
    }

    /** Completes once every shard has run what was sent to it. */
    CompletableFuture<Void> barrier() {
        return all(uplinks.stream().map(Uplink::barrier));
    }

    static CompletableFuture<Void> all(Stream<? extends CompletableFuture<?>> stages) {
        return CompletableFuture.allOf(stages.toArray(CompletableFuture[]::new));
    }

    @Override
    public CompletionStage<Void> close() {
        return close(Farewell.CLIENT_LEAVES);
    }

    @Override
    public CompletionStage<Void> closeForShutdown() {
        return close(Farewell.SERVER_STOPS);
    }

    private CompletionStage<Void> close(Farewell farewell) {
        if (!closing) {
            closing = true;
            node.alarms().stopWaiting(onAlarmsCleared);
            releaseBulk();
            var unused = all(List.copyOf(channels).stream().map(channel -> channel.close(farewell)))
                    .thenCompose(done -> all(requester.owner().queues().stream().map(this::delete)))
                    .whenComplete((done, failure) -> {
                        node.clients().release(this);
                        closed.complete(null);
                    });
        }
        return closed;
    }

    /** On any thread: has the protocol close the connection. Completes once it has. */
    public CompletableFuture<Void> expel(BrokerException reason) {
        execute(() -> listener.expelled(reason));
        return closed;
    }

    /** On any thread. */
    public CompletableFuture<ConnectionInfo> describe() {
        return CompletableFuture.supplyAsync(
                () -> new ConnectionInfo(
                        client,
                        requester.user(),
                        host.name(),
                        node.name(),
                        connectedAt,
                        state(),
                        channels.stream().map(ClientChannel::describe).toList(),
                        meter.read()),
                thread);
    }

    private ConnectionInfo.State state() {
        if (blocked) {
            return ConnectionInfo.State.BLOCKED;
        } else if (node.alarms().reason() != null) {
            return ConnectionInfo.State.BLOCKING;
        }
        return ringFull || !credit.isAvailable() ? ConnectionInfo.State.FLOW : ConnectionInfo.State.RUNNING;
    }

    private CompletableFuture<Long> delete(HostedQueue queue) {
        return uplink(queue.shard()).ask(reply -> queue.service().delete(false, false, reply));
    }

    void closed(ClientChannel channel) {
        channels.remove(channel);
        node.clients().releaseChannel(requester);
    }

    /** When the broker's current or latest turn began, on the scale of {@link System#nanoTime()}. */
    long turnNanos() {
        return turnNanos;
    }

    Node node() {
        return node;
    }

    Budgets budgets() {
        return node.budgets();
    }

    VirtualHost host() {
        return host;
    }

    Identity identity() {
        return identity;
    }

    public Requester requester() {
        return requester;
    }

    public ClientIdentity client() {
        return client;
    }

    PublishCredit credit() {
        return credit;
    }
}
