package io.warren.management;

import io.warren.api.BrokerException;
import io.warren.formats.Json;
import io.warren.http.HttpException;
import io.warren.http.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;

/** Answers, with RabbitMQ's status codes and error bodies. */
final class Replies {
    private static final Map<String, String> CHALLENGE =
            Map.of("WWW-Authenticate", "Basic realm=\"Warren Management\", charset=\"UTF-8\"");

    private Replies() {}

    static Response json(int status, Object value) {
        return Response.of(status, "application/json", out -> {
            try {
                Json.write(value, out);
            } catch (UncheckedIOException clientLeft) {
                throw new IOException(clientLeft);
            }
        });
    }

    static Response stored(boolean created) {
        return Response.empty(created ? 201 : 204);
    }

    /** Makes a change that has nothing to report. */
    static Response done(Runnable change) {
        change.run();
        return Response.empty(204);
    }

    static Response deleted(boolean existed) {
        if (!existed) {
            throw notFound();
        }
        return Response.empty(204);
    }

    static HttpException notFound() {
        return new HttpException(404, "Not Found");
    }

    static HttpException badRequest(String reason) {
        return new HttpException(400, reason);
    }

    static Response refusal(HttpException refusal) {
        int status = refusal.status();
        String error = switch (status) {
            case 401, 403 -> "not_authorised";
            case 404 -> "Object Not Found";
            case 405 -> "method_not_allowed";
            case 500 -> "Internal Server Error";
            default -> "bad_request";
        };
        return error(status, error, refusal.reason()).with(status == 401 ? CHALLENGE : refusal.headers());
    }

    static Response refusal(BrokerException refusal, String method) {
        boolean creating = method.equals("PUT") || method.equals("POST");
        return switch (refusal.code()) {
            case ACCESS_REFUSED -> refusal(new HttpException(401, refusal.detail()));
            case NOT_FOUND -> creating ? error(404, "not_found", refusal.detail()) : refusal(notFound());
            case INTERNAL_ERROR -> refusal(new HttpException(500, refusal.detail()));
            default -> refusal(badRequest(refusal.detail()));
        };
    }

    private static Response error(int status, String error, String reason) {
        return json(status, new TreeMap<>(Map.of("error", error, "reason", reason)));
    }
}
