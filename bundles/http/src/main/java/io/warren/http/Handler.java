package io.warren.http;

import java.io.IOException;

/** Answers requests. It is called on a worker thread, for several connections at once, and may block. */
@FunctionalInterface
public interface Handler {
    /**
     * An {@link HttpException} is answered with its status, and any other unchecked exception with 500.
     *
     * @throws IOException to close the connection with no answer
     */
    Response handle(Request request) throws IOException;
}
