package io.warren.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A request whose head has arrived. It belongs to the thread that handles it. */
public final class Request {
    private static final int MAX_PARAMETERS = 1024;

    private final HttpRequest head;
    private final InetSocketAddress client;
    private final RequestBody body;
    private final List<String> path;
    private final Map<String, List<String>> query;

    Request(HttpRequest head, InetSocketAddress client, RequestBody body) {
        this.head = head;
        this.client = client;
        this.body = body;
        QueryStringDecoder target = new QueryStringDecoder(head.uri(), UTF_8, true, MAX_PARAMETERS, true);
        this.path = Segments.of(target.rawPath());
        try {
            this.query = target.parameters();
        } catch (IllegalArgumentException e) {
            throw new HttpException(400, "the query is not percent-encoded");
        }
    }

    public String method() {
        return head.method().name();
    }

    /** See {@link Segments#of}. */
    public List<String> path() {
        return path;
    }

    /** The first value of a query parameter. */
    public Optional<String> query(String name) {
        return queries(name).stream().findFirst();
    }

    /** Every value of a query parameter. */
    public List<String> queries(String name) {
        return query.getOrDefault(name, List.of());
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(head.headers().get(name));
    }

    public Optional<Credentials> credentials() {
        return header("Authorization").flatMap(Credentials::parse);
    }

    public InetSocketAddress client() {
        return client;
    }

    /**
     * Waits for the body. Until this is called it stays in the socket, and a client that expects 100 Continue is
     * not told to send it: so authenticate first.
     *
     * @throws HttpException 413 if it is larger than the limit
     * @throws IOException if the client leaves or is too slow
     */
    public byte[] body() throws IOException {
        return body.bytes();
    }
}
