package io.warren.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.FrameReader;
import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.amqp.wire.Output;
import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.ReplyCode;
import io.warren.api.session.Connection;
import io.warren.api.session.ConnectionListener;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One client's socket, from the protocol header to the close. Input and the broker's news both end in {@link #drain()}, which
 * handles every frame that it may and then writes once. A frame that cannot be taken yet stays in the input, and the socket is not
 * read until it has been.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Closing cannot fail in any way that there is an answer to.
final class AmqpConnection extends ChannelInboundHandlerAdapter implements ConnectionListener {
    private static final Logger LOG = LoggerFactory.getLogger(AmqpConnection.class);
    private static final Duration CLOSE_OK_PATIENCE = Duration.ofSeconds(3);
    private static final Duration RETRY = Duration.ofMillis(5);

    /** How long a client that has gone keeps its deliveries and queues, while its last frames wait for a stalled queue. */
    private static final Duration LAST_WORDS_PATIENCE = Duration.ofSeconds(5);

    /** How much of its replies a client may leave unread before its requests are left unread too. */
    private static final int MAX_UNREAD_REPLY_BYTES = 1 << 20;

    private enum Phase {
        AWAITING_HEADER,
        HANDSHAKE,
        OPEN,
        /** We sent a close, and look for nothing but its answer. */
        AWAITING_CLOSE_OK,
        /** Input no longer matters. */
        ENDING
    }

    private final Shared shared;
    private final ChannelHandlerContext socket;
    private final String name;
    private final FrameReader input;
    private final Output output;
    private final FrameWriter out;
    private final Handshake handshake;
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private Phase phase = Phase.AWAITING_HEADER;
    private @Nullable Multiplexer channels;
    private @Nullable Future<?> timer;
    private int frameMax = FrameWriter.INITIAL_FRAME_MAX;
    private long received;
    private long receivedReported;
    private long sentReported;
    private long frames;
    private long replyBytesRead;
    private boolean wantsBlocked;
    private boolean blocked;
    private boolean paused;
    private boolean draining;
    private boolean retryScheduled;

    AmqpConnection(Shared shared, ChannelHandlerContext socket, Peer peer) {
        this.shared = shared;
        this.socket = socket;
        this.input = new FrameReader(socket.alloc());
        this.output = new Output(socket);
        this.out = new FrameWriter(output);
        this.handshake = new Handshake(
                shared, out, peer, task -> schedule(0, task), refusal -> fail(refusal, Method.CONNECTION_START_OK));
        this.name = peer.connectionName();
        setTimer(shared.limits().handshakeTimeout().toNanos(), () -> drop("the handshake timed out"));
    }

    /** Completes when the broker holds nothing more for this connection. */
    CompletableFuture<Void> released() {
        return released;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            received += bytes.readableBytes();
            if (phase != Phase.ENDING) {
                input.append(bytes);
                readFrames();
                socket.channel().config().setAutoRead(!paused);
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        drain();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (context.channel().isWritable()) {
            // Later, because this is called from inside a write.
            context.executor().execute(this::drain);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (phase != Phase.OPEN) {
            end(Connection::close);
        }
        drain();
        if (phase == Phase.OPEN) {
            setTimer(LAST_WORDS_PATIENCE.toNanos(), () -> {
                if (phase == Phase.OPEN) {
                    drop("the client has gone, and what it sent last is still waiting");
                }
            });
        } else {
            cancelTimer();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // TLS wraps its own.
        if (cause instanceof IOException || cause.getCause() instanceof SSLException) {
            context.close();
        } else {
            fail(refusalFor(cause), Method.NONE);
            drain();
        }
    }

    @Override
    public void blocked(String reason) {
        blocked = true;
        if (wantsBlocked) {
            out.method(0, Method.CONNECTION_BLOCKED).shortString(reason).end();
        }
    }

    @Override
    public void unblocked() {
        blocked = false;
        if (wantsBlocked && phase == Phase.OPEN) {
            out.method(0, Method.CONNECTION_UNBLOCKED).end();
        }
    }

    @Override
    public void expelled(BrokerException reason) {
        fail(reason, Method.NONE);
    }

    @Override
    public void turnEnded() {
        drain();
    }

    private void drain() {
        if (draining) {
            return;
        }
        draining = true;
        try {
            handleInput();
            output.flush();
            if (output.isKeepingUp()) {
                replyBytesRead = out.replyBytes();
            }
            if (channels != null) {
                endIfClientHasGone(channels);
                channels.session().setWritable(output.isKeepingUp());
            }
            socket.channel().config().setAutoRead(!paused);
        } finally {
            draining = false;
        }
    }

    private void handleInput() {
        boolean again = true;
        while (again) {
            long before = frames;
            try {
                if (channels != null) {
                    channels.resumeChannels();
                }
                readFrames();
            } catch (RuntimeException e) {
                fail(refusalFor(e), Method.NONE);
            }
            if (channels == null) {
                return;
            }
            reportTraffic(channels.session());
            channels.session().flush();
            again = channels.hasResumable() || (paused && frames != before);
        }
    }

    private void reportTraffic(Connection session) {
        long sent = output.bytes();
        session.countBytes(received - receivedReported, sent - sentReported);
        receivedReported = received;
        sentReported = sent;
    }

    /** What a client sent before it hung up is still handled, unless an alarm would keep that waiting. */
    private void endIfClientHasGone(Multiplexer open) {
        if (phase == Phase.OPEN && !socket.channel().isActive() && (blocked || (!paused && !open.isBusy()))) {
            LOG.warn("Connection {} ended without a close from the client", this);
            end(Connection::close);
            open.session().flush();
        }
    }

    private void readFrames() {
        paused = false;
        if (phase == Phase.AWAITING_HEADER && input.hasProtocolHeader()) {
            readProtocolHeader();
        }
        try {
            while (phase != Phase.AWAITING_HEADER && phase != Phase.ENDING && !paused) {
                Frame frame = input.peek(frameMax);
                if (frame == null) {
                    break;
                }
                paused = !take(frame);
                if (!paused) {
                    input.advance();
                }
            }
        } catch (BrokerException unreadable) {
            // With the frame boundaries lost, not even the client's close-ok could be found.
            fail(unreadable, Method.NONE);
            phase = Phase.ENDING;
        }
        if (phase == Phase.ENDING) {
            input.discard();
        }
        input.trim();
    }

    private void readProtocolHeader() {
        if (input.readProtocolHeader()) {
            phase = Phase.HANDSHAKE;
            handshake.start();
        } else {
            out.protocolHeader();
            drop("it does not speak AMQP 0-9-1");
        }
    }

    private boolean take(Frame frame) {
        if (phase == Phase.AWAITING_CLOSE_OK) {
            if (frame.is(Method.CONNECTION_CLOSE)) {
                out.method(0, Method.CONNECTION_CLOSE_OK).end();
            }
            if (frame.is(Method.CONNECTION_CLOSE) || frame.is(Method.CONNECTION_CLOSE_OK)) {
                phase = Phase.ENDING;
                released.thenRun(this::closeSocket);
            }
            return true;
        }
        if (channels == null || frame.channel() == 0 || frame.type() == Frame.HEARTBEAT) {
            return takeOwn(frame);
        }
        boolean taken = !hasUnreadReplies() && channels.offer(frame);
        frames += taken ? 1 : 0;
        return taken;
    }

    private boolean hasUnreadReplies() {
        return out.replyBytes() - replyBytesRead > MAX_UNREAD_REPLY_BYTES
                && !output.isKeepingUp()
                && socket.channel().isActive();
    }

    /** Takes a frame that is for the connection, not for one of its channels. */
    private boolean takeOwn(Frame frame) {
        if (hasUnreadReplies()
                || handshake.isWaiting()
                || (frame.is(Method.CONNECTION_CLOSE) && channels != null && channels.isBusy())) {
            return false;
        }
        Method method = Method.NONE;
        try {
            if (frame.channel() != 0 || (frame.type() != Frame.METHOD && frame.type() != Frame.HEARTBEAT)) {
                throw ReplyCode.UNEXPECTED_FRAME.because(
                        "unexpected frame of type " + frame.type() + " on channel " + frame.channel());
            }
            if (frame.type() == Frame.METHOD) {
                method = frame.method();
                handle(method, frame);
            }
        } catch (BrokerException refusal) {
            fail(refusal, method);
        }
        return true;
    }

    private void handle(Method method, Frame frame) {
        if (method == Method.CONNECTION_CLOSE) {
            LOG.info("Connection {} was closed by the client", this);
            end(Connection::close);
            released.thenRun(() -> {
                out.method(0, Method.CONNECTION_CLOSE_OK).end();
                closeSocket();
            });
        } else if (phase == Phase.HANDSHAKE) {
            handshake.receive(method, frame).ifPresent(this::open);
        } else if (method == Method.CONNECTION_UPDATE_SECRET) {
            out.method(0, Method.CONNECTION_UPDATE_SECRET_OK).end();
        } else {
            throw ReplyCode.CHANNEL_ERROR.because("unexpected method '" + method + "' on channel 0");
        }
    }

    private void open(Handshake.Agreement agreed) {
        Connection session =
                shared.broker().connect(agreed.login(), agreed.virtualHost(), agreed.client(), socket.executor(), this);
        Multiplexer opened = new Multiplexer(this, session, agreed, out, shared);
        channels = opened;
        phase = Phase.OPEN;
        frameMax = agreed.client().frameMax();
        wantsBlocked = agreed.wantsBlocked();
        out.setFrameMax(frameMax);
        out.method(0, Method.CONNECTION_OPEN_OK).shortString("").end();
        LOG.info(
                "Connection {} is open for user '{}' on vhost '{}'",
                this,
                LogText.printable(agreed.login().user()),
                LogText.printable(agreed.virtualHost()));
        watch(new Liveness(agreed.client().heartbeat(), System.nanoTime()), opened);
    }

    private void watch(Liveness liveness, Multiplexer open) {
        setTimer(liveness.intervalNanos(), () -> {
            watch(liveness, open);
            Liveness.Sample sample = new Liveness.Sample(
                    received, frames, output.progress(), paused, output.isKeepingUp(), open.holdsUpOtherBodies());
            switch (liveness.judge(sample, System.nanoTime())) {
                case WELL -> {}
                case SEND_HEARTBEAT -> out.heartbeat();
                case SILENT -> drop("it missed two heartbeats");
                case NOT_READING ->
                    refuse("the client has read nothing for " + Liveness.READ_PATIENCE.toSeconds() + " s");
                case STALLED_IN_BODY ->
                    refuse("the client left a message unfinished for " + Liveness.BODY_PATIENCE.toSeconds()
                            + " s while memory was short");
            }
        });
    }

    private void refuse(String reason) {
        fail(ReplyCode.RESOURCE_ERROR.because(reason), Method.NONE);
    }

    /** Has the waiting frame offered again shortly, for when nothing else would. */
    void retrySoon() {
        if (!retryScheduled) {
            retryScheduled = true;
            schedule(RETRY.toNanos(), () -> retryScheduled = false);
        }
    }

    /** Closes the connection, and tells the client why. */
    void fail(BrokerException reason, Method cause) {
        if (phase == Phase.OPEN || (phase == Phase.HANDSHAKE && handshake.mayExplain(reason))) {
            LOG.warn("Closing connection {}: {}", this, LogText.printable(reason.getMessage()));
            sendClose(reason, cause, Connection::close);
        } else if (phase == Phase.HANDSHAKE || phase == Phase.AWAITING_HEADER) {
            drop(reason.detail());
        }
    }

    /** On any thread: closes the connection because the server stops. */
    void shutDown() {
        socket.executor().execute(() -> {
            if (phase == Phase.OPEN) {
                BrokerException reason =
                        ReplyCode.CONNECTION_FORCED.because("broker forced connection closure with reason 'shutdown'");
                sendClose(reason, Method.NONE, Connection::closeForShutdown);
            } else if (phase == Phase.HANDSHAKE || phase == Phase.AWAITING_HEADER) {
                drop("the broker is stopping");
            }
            drain();
        });
    }

    private void sendClose(
            BrokerException reason, Method cause, Function<Connection, CompletionStage<Void>> closeSession) {
        end(closeSession);
        phase = Phase.AWAITING_CLOSE_OK;
        released.thenRun(() -> out.close(0, Method.CONNECTION_CLOSE, reason, cause));
        setTimer(CLOSE_OK_PATIENCE.toNanos(), this::closeSocket);
    }

    /** Closes the socket without a word. */
    private void drop(String reason) {
        LOG.warn("Dropping connection {}: {}", this, LogText.printable(reason));
        end(Connection::close);
        closeSocket();
    }

    private void end(Function<Connection, CompletionStage<Void>> closeSession) {
        phase = Phase.ENDING;
        if (channels == null) {
            released.complete(null);
        } else if (!channels.isClosed()) {
            channels.close();
            closeSession.apply(channels.session()).whenComplete((closed, failure) -> released.complete(null));
        }
    }

    private void closeSocket() {
        output.flush();
        if (output.isKeepingUp() || phase != Phase.ENDING) {
            socket.close();
        } else {
            setTimer(CLOSE_OK_PATIENCE.toNanos(), socket::close);
        }
    }

    private void setTimer(long delayNanos, Runnable task) {
        cancelTimer();
        timer = schedule(delayNanos, task);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private Future<?> schedule(long delayNanos, Runnable task) {
        return socket.executor()
                .schedule(
                        () -> {
                            task.run();
                            drain();
                        },
                        delayNanos,
                        TimeUnit.NANOSECONDS);
    }

    /** What a client is told of a failure. One that is not a refusal is the broker's own fault, and is logged. */
    static BrokerException refusalFor(Throwable failure) {
        Throwable cause = BrokerException.unwrap(failure);
        if (cause instanceof BrokerException refusal) {
            return refusal;
        }
        LOG.error("A request failed inside the broker", cause);
        return ReplyCode.INTERNAL_ERROR.because("the broker failed; its log has the details");
    }

    @Override
    public String toString() {
        return name;
    }
}
