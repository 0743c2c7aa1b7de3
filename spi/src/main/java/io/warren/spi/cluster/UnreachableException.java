package io.warren.spi.cluster;

/** Another node, or a majority of them, could not be reached. The message tells an operator which, and why. */
public final class UnreachableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnreachableException(String message) {
        super(message);
    }

    public UnreachableException(String message, Throwable cause) {
        super(message, cause);
    }
}
