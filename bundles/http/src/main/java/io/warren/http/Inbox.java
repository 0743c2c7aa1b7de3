package io.warren.http;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What has been decoded and not yet used. The socket is read only when this is empty, so it holds one read's worth at
 * most. The event loop takes from it between requests, and the worker during one.
 */
final class Inbox {
    sealed interface Item {}

    record Head(HttpRequest request) implements Item {}

    /** A part of a body, copied so that no pooled buffer outlives the event loop's call. */
    @SuppressWarnings("ArrayRecordComponent")
    record Chunk(byte[] bytes, boolean last) implements Item {}

    /** Nothing more will come: the client has left, or its chunks were malformed. */
    record End() implements Item {}

    private final Channel channel;
    private final BlockingQueue<Item> items = new LinkedBlockingQueue<>();

    Inbox(Channel channel) {
        this.channel = channel;
    }

    void add(HttpObject decoded) {
        if (decoded instanceof HttpRequest request) {
            items.add(new Head(request));
        }
        if (decoded.decoderResult().isFailure()) {
            end();
        } else if (decoded instanceof HttpContent part) {
            items.add(new Chunk(ByteBufUtil.getBytes(part.content()), part instanceof LastHttpContent));
        }
    }

    void end() {
        items.add(new End());
    }

    /** The next item; or null, and then more has been asked for. */
    @Nullable
    Item poll() {
        Item item = items.poll();
        if (item == null) {
            channel.read();
        }
        return item;
    }

    Chunk awaitChunk(long deadlineNanos) throws IOException {
        Item item = poll();
        if (item == null) {
            try {
                item = items.poll(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the server is stopping");
            }
        }
        if (item instanceof Chunk chunk) {
            return chunk;
        }
        throw new IOException("the body did not arrive whole and in time");
    }
}
