package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.api.status.ConsumerInfo;
import io.warren.core.remote.Signal;
import io.warren.core.resource.Budgets;
import io.warren.spi.queue.Delivery;
import io.warren.spi.storage.MessageCodec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A consumer on another node, as its queue sees it. It takes what its {@link Feed} has given credit for. */
final class GuestConsumer implements HostedConsumer {
    private final Guest guest;
    private final ShardMemory memory;
    private final int number;
    private final long priority;
    private final ConsumerInfo info;
    private @Nullable DeliverySource source;

    /** A large message counts against this node's memory until the other has passed it on. */
    private @Nullable Message underWay;

    private long sent;
    private long sentBytes;
    private long allowed;
    private long allowedBytes;
    private boolean waiting;

    GuestConsumer(Guest guest, ShardMemory memory, Signal.Subscribe subscribe) {
        this.guest = guest;
        this.memory = memory;
        this.number = subscribe.request();
        this.priority = subscribe.priority();
        this.info = Call.DESCRIPTIONS.decode(subscribe.description());
    }

    int number() {
        return number;
    }

    long sent() {
        return sent;
    }

    void credit(Signal.Credit credit) {
        allowed = credit.messages();
        allowedBytes = credit.bytes();
        if (sentBytes < allowedBytes) {
            releaseMemory();
        }
        if (waiting && source != null && room() > 0) {
            waiting = false;
            source.resume(this);
        }
    }

    void releaseMemory() {
        if (underWay != null) {
            memory.sent(underWay);
            underWay = null;
        }
    }

    @Override
    public int room() {
        return sentBytes < allowedBytes ? (int) (allowed - sent) : 0;
    }

    @Override
    public boolean claim() {
        waiting = room() == 0;
        return !waiting;
    }

    @Override
    public void deliver(Message message, boolean redelivered, @Nullable Delivery delivery) {
        releaseMemory();
        underWay = Budgets.isBulk(message.footprint()) ? message : null;
        sentBytes += MessageCodec.sizeOf(message);
        guest.deliver(this, sent++, message, redelivered, Objects.requireNonNull(delivery));
    }

    /** Its own node acknowledges for a client that does not. */
    @Override
    public boolean autoAck() {
        return false;
    }

    @Override
    public boolean countsAsAutoAck() {
        return info.autoAck();
    }

    @Override
    public long priority() {
        return priority;
    }

    @Override
    public boolean isExclusive() {
        return info.exclusive();
    }

    @Override
    public ConsumerInfo describe(boolean active) {
        return new ConsumerInfo(
                info.virtualHost(),
                info.queue(),
                info.tag(),
                info.client(),
                info.user(),
                info.channel(),
                info.autoAck(),
                info.exclusive(),
                info.prefetch(),
                active,
                info.arguments());
    }

    @Override
    public void attached(DeliverySource queue) {
        source = queue;
    }

    @Override
    public void cancelled() {
        // Its node hears that the whole call has ended.
    }
}
