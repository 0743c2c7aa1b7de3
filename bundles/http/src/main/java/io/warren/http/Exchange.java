package io.warren.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Date;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request and its answer, on a worker thread. */
final class Exchange {
    enum Sequel {
        NEXT_REQUEST,
        /** Closing on unread bytes would reset the connection, and the client would never see the answer. */
        CLOSE_AFTER_BODY,
        CLOSE
    }

    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

    private final Channel channel;
    private final HttpRequest head;
    private final RequestBody body;
    private final Limits limits;

    Exchange(Channel channel, HttpRequest head, Inbox inbox, Limits limits) {
        this.channel = channel;
        this.head = head;
        this.body = new RequestBody(head, channel, inbox, limits);
        this.limits = limits;
    }

    /** Returns the write that ends the answer. */
    ChannelFuture answer(Handler handler) throws IOException {
        ResponseStream out = null;
        try {
            Response response = respond(handler);
            out = open(response);
            response.body().writeTo(out);
            return out.finish();
        } catch (RuntimeException e) {
            LOG.error("An HTTP {} request failed", head.method(), e);
            if (out != null && out.begun()) {
                throw new IOException("the answer was cut short", e);
            }
            return open(Response.empty(500)).finish();
        }
    }

    /** What becomes of the connection once the answer has left. */
    Sequel sequel() {
        if (keepsAlive()) {
            return Sequel.NEXT_REQUEST;
        }
        return wellFormed() && body.stillComing() ? Sequel.CLOSE_AFTER_BODY : Sequel.CLOSE;
    }

    private boolean keepsAlive() {
        return wellFormed()
                && head.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(head)
                && !body.withheld();
    }

    private boolean wellFormed() {
        return head.decoderResult().isSuccess();
    }

    private Response respond(Handler handler) throws IOException {
        try {
            if (!wellFormed()) {
                throw malformed(head.decoderResult().cause());
            }
            return handler.handle(new Request(head, (InetSocketAddress) channel.remoteAddress(), body));
        } catch (HttpException e) {
            return Response.text(e.status(), e.reason() + "\n").with(e.headers());
        }
    }

    private HttpException malformed(Throwable cause) {
        if (cause instanceof TooLongHttpLineException) {
            return new HttpException(414, "the request line is longer than " + limits.headerBytes() + " bytes");
        }
        if (cause instanceof TooLongHttpHeaderException) {
            return new HttpException(431, "the headers are longer than " + limits.headerBytes() + " bytes");
        }
        return new HttpException(400, "the request is not well-formed HTTP");
    }

    private ResponseStream open(Response response) {
        HttpResponse answer =
                new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(response.status()));
        response.headers().forEach(answer.headers()::set);
        answer.headers().set(HttpHeaderNames.DATE, DateFormatter.format(Date.from(Instant.now())));
        answer.headers().set("X-Content-Type-Options", "nosniff");
        HttpUtil.setKeepAlive(answer, keepsAlive());
        return new ResponseStream(channel, head, answer, limits.patience());
    }
}
