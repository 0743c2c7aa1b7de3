package io.warren.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;

/** An answer. Its body is written once the handler has returned, on the same thread. */
public record Response(int status, Map<String, String> headers, Body body) {
    /** Writes a body of any size. Writes block while the client is not reading; closing the stream does nothing. */
    @FunctionalInterface
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    public Response {
        headers = Map.copyOf(headers);
    }

    public static Response empty(int status) {
        return new Response(status, Map.of(), out -> {});
    }

    public static Response of(int status, String contentType, Body body) {
        return new Response(status, Map.of("Content-Type", contentType), body);
    }

    public static Response text(int status, String text) {
        return of(status, "text/plain; charset=utf-8", out -> out.write(text.getBytes(UTF_8)));
    }

    /** The same answer with these headers too. */
    public Response with(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(headers);
        all.putAll(more);
        return new Response(status, all, body);
    }
}
