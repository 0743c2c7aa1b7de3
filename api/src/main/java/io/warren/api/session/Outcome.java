package io.warren.api.session;

/** How a publish ended. Where queues differ, the last of these that applies to any of them counts. */
public enum Outcome {
    /** Every queue that the message was routed to has it, on disk if both are durable. */
    ACCEPTED,
    /** A queue did not take it. */
    REFUSED,
    /** A queue failed while it had the message, and may or may not have kept it. */
    UNKNOWN;

    /** The one of the two that counts. */
    public Outcome worse(Outcome other) {
        return compareTo(other) < 0 ? other : this;
    }
}
