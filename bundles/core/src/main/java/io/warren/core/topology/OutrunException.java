package io.warren.core.topology;

/** Another node's change came first, so this one must be decided again. */
final class OutrunException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutrunException() {
        super("another node changed the definitions first", null, false, false);
    }
}
