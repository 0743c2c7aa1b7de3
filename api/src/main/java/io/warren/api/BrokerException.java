package io.warren.api;

import java.util.concurrent.CompletionException;

/** A refusal. It is an answer to a client, not a fault in the broker, so it has no stack trace. */
public final class BrokerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ReplyCode code;
    private final String detail;

    BrokerException(ReplyCode code, String detail) {
        super(code + " - " + detail, null, false, false);
        this.code = code;
        this.detail = detail;
    }

    public ReplyCode code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    /** What a stage failed with, without the wrapper that dependent stages add. */
    public static Throwable unwrap(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure instanceof CompletionException && cause != null ? cause : failure;
    }
}
