package io.warren.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpObject;
import io.netty.util.ReferenceCountUtil;
import io.warren.http.Exchange.Sequel;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a connection's requests to the workers, one at a time, so that answers keep their order. */
final class HttpConnection extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);

    private final Channel channel;
    private final Handler handler;
    private final Executor workers;
    private final Limits limits;
    private final Inbox inbox;
    private boolean answering;
    private Sequel sequel = Sequel.NEXT_REQUEST;
    private @Nullable Future<?> deadline;

    HttpConnection(Channel channel, Handler handler, Executor workers, Limits limits) {
        this.channel = channel;
        this.handler = handler;
        this.workers = workers;
        this.limits = limits;
        this.inbox = new Inbox(channel);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        startWaiting();
        takeNextRequest();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object decoded) {
        inbox.add((HttpObject) decoded);
        ReferenceCountUtil.release(decoded);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        takeNextRequest();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopWaiting();
        inbox.end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing the HTTP connection from {}", channel.remoteAddress(), cause);
        close();
    }

    /** Drops what is left of a body that no handler read. */
    private void takeNextRequest() {
        while (!answering) {
            Inbox.Item item = inbox.poll();
            if (item == null) {
                return;
            }
            boolean bodyEnded = item instanceof Inbox.Chunk chunk && chunk.last();
            if (item instanceof Inbox.End || (bodyEnded && sequel == Sequel.CLOSE_AFTER_BODY)) {
                close();
                return;
            }
            if (item instanceof Inbox.Head head) {
                answering = true;
                stopWaiting();
                workers.execute(() -> answer(new Exchange(channel, head.request(), inbox, limits)));
            }
        }
    }

    private void answer(Exchange exchange) {
        boolean answered = false;
        try {
            if (channel.isActive()) {
                ChannelFuture written = exchange.answer(handler);
                Sequel next = exchange.sequel();
                channel.eventLoop().execute(() -> carryOnAfter(written, next));
                answered = true;
            }
        } catch (IOException e) {
            LOG.debug("No answer for the HTTP client at {}", channel.remoteAddress(), e);
        } finally {
            if (!answered) {
                close();
            }
        }
    }

    private void carryOnAfter(ChannelFuture written, Sequel next) {
        sequel = next;
        startWaiting();
        written.addListener(done -> {
            if (done.isSuccess() && sequel != Sequel.CLOSE) {
                answering = false;
                takeNextRequest();
            } else {
                close();
            }
        });
    }

    private void startWaiting() {
        if (channel.isActive()) {
            deadline =
                    channel.eventLoop().schedule(this::close, limits.patience().toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void stopWaiting() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    private void close() {
        var unused = channel.close();
    }
}
