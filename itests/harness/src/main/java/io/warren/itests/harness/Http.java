package io.warren.itests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * An immutable client of one HTTP listener. A body is sent as JSON: a string as it is, and maps and lists converted.
 *
 * <pre>{@code
 * broker.management().as("ann", "secret").put(Http.path("/api/queues/%s/%s", "/", "q"), Map.of("durable", true))
 * }</pre>
 */
public final class Http {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final ObjectMapper JSON = new ObjectMapper();

    private final URI root;
    private final HttpRequest.Builder template;

    private Http(URI root, HttpRequest.Builder template) {
        this.root = root;
        this.template = template;
    }

    /** An answer, whatever its status. */
    public record Response(int status, HttpHeaders headers, String body) {
        /** The body, parsed. */
        public JsonNode json() {
            try {
                return JSON.readTree(body);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException("Not JSON: " + body, e);
            }
        }

        /** This answer, or an {@link IllegalStateException} unless its status is a success. */
        public Response ok() {
            if (status / 100 != 2) {
                throw new IllegalStateException("HTTP status " + status + ": " + body);
            }
            return this;
        }
    }

    /** A client that sends no credentials. */
    public static Http at(URI root) {
        return new Http(root, HttpRequest.newBuilder().timeout(Duration.ofMinutes(1)));
    }

    /** Fills each {@code %s} of the format with a name, percent-encoded. */
    public static String path(String format, String... names) {
        return format.formatted(Arrays.stream(names)
                .map(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                .toArray());
    }

    /** A client that logs in as this user. */
    public Http as(String user, String password) {
        byte[] credentials = (user + ":" + password).getBytes(UTF_8);
        return withHeader("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
    }

    /** A client that sends this header with each request. */
    public Http withHeader(String name, String value) {
        return new Http(root, template.copy().setHeader(name, value));
    }

    /** A client that waits this long for an answer to begin, instead of a minute. */
    public Http withTimeout(Duration timeout) {
        return new Http(root, template.copy().timeout(timeout));
    }

    /** Sends a GET. */
    public Response get(String path) {
        return send("GET", path, null);
    }

    /** Sends a PUT. */
    public Response put(String path, Object body) {
        return send("PUT", path, body);
    }

    /** Sends a POST. */
    public Response post(String path, Object body) {
        return send("POST", path, body);
    }

    /** Sends a DELETE. */
    public Response delete(String path) {
        return send("DELETE", path, null);
    }

    /** Sends a request. The path begins with a slash, is already encoded, and may have a query. */
    public Response send(String method, String path, @Nullable Object body) {
        HttpRequest.Builder request = template.copy().uri(URI.create(root + path));
        try {
            if (body == null) {
                request.method(method, BodyPublishers.noBody());
            } else {
                String json = body instanceof String text ? text : JSON.writeValueAsString(body);
                request.setHeader("Content-Type", "application/json").method(method, BodyPublishers.ofString(json));
            }
            HttpResponse<String> response = CLIENT.send(request.build(), BodyHandlers.ofString());
            return new Response(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(method + " " + path + " failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + path, e);
        }
    }
}
