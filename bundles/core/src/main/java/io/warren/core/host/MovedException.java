package io.warren.core.host;

/** The queue's leader has changed or gone while a request was with it. The request is made again, and no client hears of this. */
final class MovedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MovedException() {
        super("the queue has moved", null, false, false);
    }
}
