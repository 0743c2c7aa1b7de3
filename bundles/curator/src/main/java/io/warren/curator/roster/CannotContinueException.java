package io.warren.curator.roster;

/** This node cannot take part in its cluster, and waiting will not help. The message tells the operator what to do. */
public final class CannotContinueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotContinueException(String message) {
        super(message);
    }

    public CannotContinueException(String message, Throwable cause) {
        super(message, cause);
    }
}
