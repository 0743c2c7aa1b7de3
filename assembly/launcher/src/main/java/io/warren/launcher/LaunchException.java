package io.warren.launcher;

/** A failure whose message says all that the operator needs. */
final class LaunchException extends Exception {
    private static final long serialVersionUID = 1L;

    LaunchException(String message) {
        super(message);
    }
}
