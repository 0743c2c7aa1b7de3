package io.warren.queue;

/**
 * Knows which of a lane's messages may have been delivered or dead-lettered, across crashes too. A kept message is delivered only from below a
 * mark that is in the log, and the mark is moved well ahead of need, so deliveries seldom wait for it. After a crash everything
 * below it counts as redelivered; a clean stop pulls it back to the truth.
 */
final class DeliveryMark {
    static final long STRIDE = 8192;

    private long doubtfulBelow;
    private long deliveredBelow;
    private long requested;
    private long committed;

    void recover(long mark, long nextKey) {
        doubtfulBelow = Math.min(mark, nextKey);
        deliveredBelow = doubtfulBelow;
        requested = deliveredBelow;
        committed = deliveredBelow;
    }

    /** The mark to write to the log. */
    long requested() {
        return requested;
    }

    /** Moves the mark ahead if {@code key} is near it, and says whether it did. */
    boolean keepAheadOf(long key) {
        if (key + STRIDE / 2 < requested) {
            return false;
        }
        requested = key + STRIDE;
        return true;
    }

    /** Moves the mark above what was delivered without it. */
    void coverDeliveries() {
        requested = Math.max(requested, deliveredBelow);
    }

    /** Moves the mark back to just above the last delivery, and says whether that changed it. */
    boolean pullBack() {
        boolean ahead = requested > deliveredBelow;
        requested = Math.min(requested, deliveredBelow);
        return ahead;
    }

    void committed(long mark) {
        committed = mark;
    }

    boolean permits(long key) {
        return key < committed;
    }

    /** Whether the message may have left the queue before the last restart. */
    boolean isDoubtful(long key) {
        return key < doubtfulBelow;
    }

    /** Records a delivery, and says whether there may have been an earlier one. */
    boolean recordDelivery(long key) {
        boolean repeated = key < deliveredBelow;
        deliveredBelow = Math.max(deliveredBelow, key + 1);
        return repeated;
    }
}
