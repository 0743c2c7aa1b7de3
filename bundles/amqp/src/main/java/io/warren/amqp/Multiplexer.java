package io.warren.amqp;

import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.session.Channel;
import io.warren.api.session.Connection;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** The channels of an open connection. It passes each frame to its channel, and says when frames must stop coming. */
final class Multiplexer {
    /** How much may wait behind requests before the socket is no longer read. */
    private static final int MAX_DEFERRED_BYTES = 512 * 1024;

    private static final int BYTES_PER_DEFERRED_FRAME = 64;

    private final AmqpConnection owner;
    private final Connection session;
    private final Handshake.Agreement agreed;
    private final FrameWriter out;
    private final int maxMessageSize;
    private final BodyBudget.Share bodies;
    private final IntObjectMap<ChannelSlot> slots = new IntObjectHashMap<>();
    private final ArrayDeque<ChannelSlot> resumable = new ArrayDeque<>(1);
    private int openChannels;
    private int deferredBytes;
    private boolean closed;

    Multiplexer(AmqpConnection owner, Connection session, Handshake.Agreement agreed, FrameWriter out, Shared shared) {
        this.owner = owner;
        this.session = session;
        this.agreed = agreed;
        this.out = out;
        this.maxMessageSize = shared.limits().maxMessageSize();
        this.bodies = shared.bodies().new Share();
    }

    Connection session() {
        return session;
    }

    /** Takes a frame of any channel but zero, or says that it cannot yet. */
    boolean offer(Frame frame) {
        ChannelSlot slot = slots.get(frame.channel());
        if (deferredBytes > MAX_DEFERRED_BYTES || (frame.is(Method.BASIC_PUBLISH) && !session.admitsPublish())) {
            return false;
        }
        if (slot == null) {
            slot = new ChannelSlot(frame.channel(), this, out);
            slots.put(frame.channel(), slot);
        } else if (slot.isPartialBody(frame) && !admitsMoreOfABody()) {
            return false;
        }
        slot.receive(frame);
        dropIfVacant(slot);
        return true;
    }

    private boolean admitsMoreOfABody() {
        if (bodies.mayGrow()) {
            return session.admitsPublish();
        }
        owner.retrySoon();
        return false;
    }

    /** Whether a request is with the broker, or frames wait behind one. */
    boolean isBusy() {
        return slots.values().stream().anyMatch(ChannelSlot::isBusy);
    }

    boolean hasResumable() {
        return !resumable.isEmpty();
    }

    void resumeChannels() {
        while (!resumable.isEmpty()) {
            ChannelSlot slot = resumable.remove();
            slot.resume();
            dropIfVacant(slot);
        }
    }

    private void dropIfVacant(ChannelSlot slot) {
        if (slot.isVacant() && slots.get(slot.number()) == slot) {
            slots.remove(slot.number());
        }
    }

    boolean holdsUpOtherBodies() {
        return bodies.isInTheWay();
    }

    /** Stops all traffic. The caller closes the session, and with it the channels. */
    void close() {
        closed = true;
        slots.values().forEach(ChannelSlot::abandon);
        slots.clear();
        resumable.clear();
    }

    boolean isClosed() {
        return closed;
    }

    Channel openChannel(int number, Consumer<BrokerException> onFailure) {
        if (openChannels == agreed.client().channelMax()) {
            throw ReplyCode.NOT_ALLOWED.because(
                    "number of channels opened (" + openChannels + ") has reached the negotiated channel_max ("
                            + agreed.client().channelMax() + ")");
        }
        openChannels++;
        return session.openChannel(
                Integer.toString(number), new ChannelEvents(number, out, agreed.wantsCancels(), onFailure));
    }

    boolean sharesPrefetch() {
        return agreed.sharesPrefetch();
    }

    void channelClosed() {
        openChannels--;
    }

    ContentAssembler newAssembler() {
        return new ContentAssembler(maxMessageSize, bodies);
    }

    void deferred(Frame frame) {
        deferredBytes += frame.remaining() + BYTES_PER_DEFERRED_FRAME;
    }

    void resumed(Frame frame) {
        deferredBytes -= frame.remaining() + BYTES_PER_DEFERRED_FRAME;
    }

    /** A request has completed. Its channel goes on at the end of the turn, not from inside the broker's call. */
    void mayResume(ChannelSlot slot) {
        if (!closed) {
            resumable.add(slot);
        }
    }

    void fail(BrokerException reason, Method cause) {
        owner.fail(reason, cause);
    }

    @Override
    public String toString() {
        return owner.toString();
    }
}
