package io.warren.core.session;

import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.status.ConsumerInfo;
import io.warren.core.host.DeliverySource;
import io.warren.core.host.HostedConsumer;
import io.warren.core.host.HostedQueue;
import io.warren.core.shard.Timers;
import io.warren.spi.queue.Delivery;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A consumer, as its queue's shard sees it: it counts the consumer's credit, and passes its messages to the connection. */
final class ConsumerLink implements HostedConsumer {
    /** A consumer that holds fewer deliveries than this is never held back because of what others hold. */
    static final int MODEST_PREFETCH = 1000;

    private static final long MEMORY_RECHECK_MILLIS = 200;

    /** What a consumer whose claim failed is waiting for. */
    enum Wait {
        NOTHING,
        PREFETCH,
        CHANNEL,
        SOCKET,
        MEMORY
    }

    /** What the client asked for. */
    record Terms(
            String tag,
            boolean autoAck,
            boolean exclusive,
            long priority,
            int prefetch,
            long timeoutNanos,
            FieldTable arguments) {}

    private record Deliver(
            ConsumerLink consumer,
            Handoff.Source source,
            Message message,
            boolean redelivered,
            @Nullable Delivery delivery)
            implements Runnable {
        @Override
        public void run() {
            consumer.channel.delivered(consumer.tag(), source, message, redelivered, delivery);
        }
    }

    private final Consuming channel;
    private final HostedQueue queue;
    private final Terms terms;
    private final ChannelLimit channelLimit;
    private final Uplink uplink;
    private final Downlink downlink;
    private Handoff.@Nullable Source source;
    private Wait wait = Wait.NOTHING;
    private int unsettled;
    private boolean paused;

    ConsumerLink(Consuming channel, HostedQueue queue, Terms terms, ChannelLimit channelLimit, Uplink uplink) {
        this.channel = channel;
        this.queue = queue;
        this.terms = terms;
        this.channelLimit = channelLimit;
        this.uplink = uplink;
        this.downlink = uplink.downlink();
    }

    String tag() {
        return terms.tag();
    }

    String queueName() {
        return queue.name();
    }

    private Handoff.Source source() {
        return Objects.requireNonNull(source);
    }

    /** On the connection's thread. */
    CompletableFuture<Boolean> subscribe() {
        return uplink.ask(reply -> queue.service().subscribe(this, reply));
    }

    /** On the connection's thread: stops deliveries without giving up the consumer's place. Completes after the last one. */
    CompletableFuture<Boolean> pause() {
        uplink.send(() -> paused = true);
        return uplink.barrier();
    }

    /** On the connection's thread. Completes after the last delivery, and after an auto-delete queue has gone if it is to. */
    CompletableFuture<Boolean> unsubscribe(Farewell farewell) {
        return uplink.ask(reply -> {
            wait = Wait.NOTHING;
            downlink.forget(this);
            queue.service().unsubscribe(this, farewell == Farewell.CLIENT_LEAVES, () -> reply.answer(true));
        });
    }

    /** On the connection's thread. {@code done} runs there once the queue has had its chance to deliver. */
    void wakeForChannel(Runnable done) {
        uplink.send(() -> {
            resumeFrom(Wait.CHANNEL);
            downlink.send(done);
        });
    }

    @Override
    public boolean autoAck() {
        return terms.autoAck();
    }

    @Override
    public long priority() {
        return terms.priority();
    }

    @Override
    public boolean isExclusive() {
        return terms.exclusive();
    }

    @Override
    public ConsumerInfo describe(boolean active) {
        ClientConnection connection = channel.setting().connection();
        return new ConsumerInfo(
                connection.host().name(),
                queue.name(),
                terms.tag(),
                connection.client(),
                connection.requester().user(),
                channel.setting().name(),
                terms.autoAck(),
                terms.exclusive(),
                terms.prefetch(),
                active,
                terms.arguments());
    }

    @Override
    public void attached(DeliverySource instance) {
        wait = Wait.NOTHING;
        downlink.forget(this);
        source = new Handoff.Source(queue, instance, this, terms.timeoutNanos());
    }

    @Override
    public void cancelled() {
        downlink.send(() -> channel.cancelledByBroker(this));
    }

    @Override
    public boolean claim() {
        return isReady() && (terms.autoAck() || channelLimit.tryTake() || waitFor(Wait.CHANNEL));
    }

    @Override
    public int room() {
        if (!isReady()) {
            return 0;
        }
        int own = terms.prefetch() > 0 ? terms.prefetch() - unsettled : AMPLE_ROOM;
        // Another shard may have taken the channel's last place just now, but only a failed claim would be told of the
        // next.
        return terms.autoAck() ? AMPLE_ROOM : Math.max(1, Math.min(Math.min(own, AMPLE_ROOM), channelLimit.room()));
    }

    private boolean isReady() {
        if (paused) {
            return false;
        }
        Wait obstacle = findObstacle();
        return obstacle == Wait.NOTHING || waitFor(obstacle);
    }

    /** Arranges to be resumed, and gives the answer to a claim that has to wait. */
    private boolean waitFor(Wait obstacle) {
        wait = obstacle;
        if (obstacle == Wait.CHANNEL) {
            downlink.send(() -> channelLimit.await(this));
        } else if (obstacle == Wait.SOCKET) {
            downlink.resumeWhenRoom(this);
        } else if (obstacle == Wait.MEMORY) {
            Timers timers = queue.shard().timers();
            timers.schedule(timers.now() + MEMORY_RECHECK_MILLIS, () -> resumeFrom(Wait.MEMORY));
        }
        return false;
    }

    /** The channel's limit is looked at first, or a consumer that its own ack wakes would always jump that line. */
    private Wait findObstacle() {
        if (!channelLimit.hasRoom()) {
            return Wait.CHANNEL;
        } else if (!downlink.hasRoom()) {
            return Wait.SOCKET;
        } else if (terms.autoAck()) {
            return Wait.NOTHING;
        } else if (terms.prefetch() > 0 && unsettled >= terms.prefetch()) {
            return Wait.PREFETCH;
        } else if (unsettled >= MODEST_PREFETCH && queue.memory().hasTooManyUnsettled()) {
            return Wait.MEMORY;
        }
        return Wait.NOTHING;
    }

    @Override
    public void deliver(Message message, boolean redelivered, @Nullable Delivery delivery) {
        unsettled += delivery == null ? 0 : 1;

        downlink.deliver(new Deliver(this, source(), message, redelivered, delivery), message.footprint());
    }

    void settled() {
        unsettled--;
        resumeFrom(Wait.PREFETCH);
    }

    void resumeFrom(Wait over) {
        if (wait == over) {
            wait = Wait.NOTHING;
            source().instance().resume(this);
        }
    }
}
