package io.warren.http;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one request's body, when a handler asks for it. */
final class RequestBody {
    private final HttpRequest head;
    private final Channel channel;
    private final Inbox inbox;
    private final Limits limits;
    private boolean asked;
    private boolean ended;
    private byte @Nullable [] bytes;

    RequestBody(HttpRequest head, Channel channel, Inbox inbox, Limits limits) {
        this.head = head;
        this.channel = channel;
        this.inbox = inbox;
        this.limits = limits;
    }

    byte[] bytes() throws IOException {
        if (bytes == null) {
            bytes = read();
        }
        return bytes;
    }

    /** Whether the client still waits for leave to send the body. */
    boolean withheld() {
        return !asked && HttpUtil.is100ContinueExpected(head);
    }

    /** Whether the client is sending more of it than has been read. */
    boolean stillComing() {
        boolean announced = HttpUtil.getContentLength(head, 0L) > 0 || HttpUtil.isTransferEncodingChunked(head);
        return announced && !ended && !withheld();
    }

    private byte[] read() throws IOException {
        checkSize(HttpUtil.getContentLength(head, 0L));
        if (withheld()) {
            var unused = channel.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
        asked = true;
        long deadline = System.nanoTime() + limits.patience().toNanos();
        ByteArrayOutputStream collected = new ByteArrayOutputStream();
        while (!ended) {
            Inbox.Chunk chunk = inbox.awaitChunk(deadline);
            ended = chunk.last();
            checkSize((long) collected.size() + chunk.bytes().length);
            collected.writeBytes(chunk.bytes());
        }
        return collected.toByteArray();
    }

    private void checkSize(long size) {
        if (size > limits.bodyBytes()) {
            throw new HttpException(413, "the body is larger than the limit of " + limits.bodyBytes() + " bytes");
        }
    }
}
