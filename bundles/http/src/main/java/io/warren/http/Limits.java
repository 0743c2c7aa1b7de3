package io.warren.http;

import java.time.Duration;

/**
 * What clients may ask of a server.
 *
 * @param workers requests handled at once; the others wait their turn
 * @param connections open at once; one more is closed as it arrives
 * @param headerBytes of the request line (else 414), and of all headers together (else 431)
 * @param bodyBytes of a request's body (else 413)
 * @param patience how long a client may take to send its next request's head, to send a body, or to read each
 *     part of an answer; then its connection is closed
 */
public record Limits(int workers, int connections, int headerBytes, int bodyBytes, Duration patience) {
    public static final Limits DEFAULT = new Limits(8, 1024, 16 * 1024, 1024 * 1024, Duration.ofSeconds(60));

    public Limits withBodyBytes(int bytes) {
        return new Limits(workers, connections, headerBytes, bytes, patience);
    }
}
