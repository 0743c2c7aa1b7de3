package io.warren.api.session;

/** What becomes of a delivered message. */
public enum Settlement {
    /** It was handled, and is removed. */
    ACKNOWLEDGE,
    /** It cannot be handled, and is dead-lettered or dropped. */
    REJECT,
    /** It goes back to its place in the queue, and the attempt counts towards a delivery limit. */
    REQUEUE,
    /** It goes back to its place in the queue, and the attempt does not count. */
    RELEASE
}
