package io.warren.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Sends one answer: whole, with its length, if it is short; else in chunks, each once the one before has left. */
final class ResponseStream extends OutputStream {
    private static final int CHUNK_BYTES = 64 * 1024;

    private final Channel channel;
    private final HttpResponse head;
    private final boolean headOnly;
    private final boolean chunksAllowed;
    private final Duration patience;
    private ByteBuf pending = Unpooled.buffer();
    private long length;
    private @Nullable ChannelFuture leaving;

    ResponseStream(Channel channel, HttpRequest request, HttpResponse head, Duration patience) {
        this.channel = channel;
        this.head = head;
        this.headOnly = request.method().equals(HttpMethod.HEAD);
        this.chunksAllowed = !request.protocolVersion().equals(HttpVersion.HTTP_1_0);
        this.patience = patience;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        length += count;
        int done = 0;
        while (done < count && !headOnly) {
            if (pending.readableBytes() == CHUNK_BYTES) {
                sendChunk();
            }
            int part = Math.min(count - done, CHUNK_BYTES - pending.readableBytes());
            pending.writeBytes(bytes, offset + done, part);
            done += part;
        }
    }

    /** Whether the client has been sent anything. */
    boolean begun() {
        return leaving != null;
    }

    /** Sends the rest, and does not wait for it to leave. */
    ChannelFuture finish() {
        if (!begun()) {
            if (!head.status().equals(HttpResponseStatus.NO_CONTENT)) {
                HttpUtil.setContentLength(head, length);
            }
            var unused = channel.write(head);
        }
        return channel.writeAndFlush(new DefaultLastHttpContent(pending));
    }

    private void sendChunk() throws IOException {
        if (leaving == null) {
            HttpUtil.setTransferEncodingChunked(head, chunksAllowed);
            var unused = channel.write(head);
        } else if (!leaving.awaitUninterruptibly(patience.toMillis()) || !leaving.isSuccess()) {
            throw new IOException("the client has left or does not read");
        }
        leaving = channel.writeAndFlush(new DefaultHttpContent(pending));
        pending = Unpooled.buffer(CHUNK_BYTES);
    }
}
