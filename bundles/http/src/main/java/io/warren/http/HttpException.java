package io.warren.http;

import java.util.Map;

/** Refuses a request, with a status and a reason for the client. */
public final class HttpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final transient Map<String, String> headers;

    public HttpException(int status, String reason) {
        this(status, reason, Map.of());
    }

    public HttpException(int status, String reason, Map<String, String> headers) {
        super(reason, null, false, false);
        this.status = status;
        this.headers = Map.copyOf(headers);
    }

    public int status() {
        return status;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** What the answer must carry, such as {@code Allow}. */
    public Map<String, String> headers() {
        return headers;
    }
}
