package io.warren.cluster;

import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.warren.api.LogText;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** One socket to another node, as frames. Only {@link #send} may be called off the links' thread. */
final class Connection extends ChannelInboundHandlerAdapter {
    /** For each step from the dial to an open link. */
    static final Duration HANDSHAKE_LIMIT = Duration.ofSeconds(4);

    private static final WriteBufferWaterMark WRITE_BUFFER =
            new WriteBufferWaterMark(FrameWriter.TURN_BYTES / 2, FrameWriter.TURN_BYTES);
    private static final int SMALLEST_READ = 1024;
    private static final int LARGEST_READ = 256 * 1024;
    private static final int FAREWELL_MILLIS = 100;

    /** Whoever the connection serves at the moment. */
    interface Owner {
        /** {@code body} is valid only during the call. If it throws, the connection is closed. */
        void received(Frame.Type type, ByteBuffer body);

        /** Called once, whichever end closed it. */
        void closed(Throwable cause);
    }

    private final Channel channel;
    private final FrameReader reader;
    private final FrameWriter writer;
    private @Nullable Owner owner;
    private @Nullable Future<?> deadline;
    private boolean heard;
    private boolean closed;

    private Connection(Channel channel) {
        this.channel = channel;
        this.reader = new FrameReader(
                channel.alloc(), (type, body) -> Objects.requireNonNull(owner).received(type, body));
        this.writer = new FrameWriter(channel, this::close);
    }

    /** Takes over a registered socket, which has a short time to get through the handshake. */
    static Connection on(Channel channel) {
        Connection connection = new Connection(channel);
        channel.config()
                .setWriteBufferWaterMark(WRITE_BUFFER)
                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(SMALLEST_READ, SMALLEST_READ, LARGEST_READ));
        channel.pipeline().addLast(connection);
        connection.closeAfter(HANDSHAKE_LIMIT);
        return connection;
    }

    /** For an operator: the words of the innermost cause. */
    static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? describe(cause)
                : LogText.printable(Objects.requireNonNullElseGet(failure.getMessage(), failure::toString));
    }

    void connect(InetSocketAddress resolved, Runnable connected) {
        var unused = channel.connect(resolved).addListener(result -> {
            if (result.isSuccess()) {
                connected.run();
            } else {
                close(result.cause());
            }
        });
    }

    void handTo(Owner next) {
        owner = next;
    }

    /** Everything from here on, in both directions, goes through TLS. */
    void encrypt(SSLEngine engine) {
        SslHandler tls = new SslHandler(engine);
        tls.setCloseNotifyFlushTimeoutMillis(FAREWELL_MILLIS);
        channel.pipeline().addFirst(tls);
    }

    /** The other end has shown that it holds the secret. */
    void trust() {
        reader.allowLargeFrames();
    }

    void closeAfter(Duration limit) {
        keepOpen();
        deadline = channel.eventLoop()
                .schedule(
                        () -> close("no answer within " + limit.toSeconds() + " s"),
                        limit.toNanos(),
                        TimeUnit.NANOSECONDS);
    }

    void keepOpen() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    void send(Frame frame) {
        writer.send(frame);
    }

    void sendNow(Frame frame) {
        writer.sendNow(frame);
    }

    /** Whether any byte has arrived since this was last asked, even one in the middle of a frame. */
    boolean pollHeard() {
        boolean result = heard;
        heard = false;
        return result;
    }

    boolean isOpen() {
        return !closed;
    }

    String remoteHost() {
        return channel.remoteAddress() instanceof InetSocketAddress remote ? remote.getHostString() : "an unknown host";
    }

    void close(String reason) {
        close(new IOException(reason));
    }

    void close(Throwable cause) {
        if (closed) {
            return;
        }
        closed = true;
        keepOpen();
        reader.close();
        writer.close();
        var unused = channel.close();
        if (owner != null) {
            owner.closed(cause);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf input = (ByteBuf) message;
        heard = true;
        try {
            reader.read(input);
        } finally {
            input.release();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        writer.roomChanged();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent handshake && !handshake.isSuccess()) {
            close(handshake.cause());
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close("the connection was closed");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close(cause);
    }
}
