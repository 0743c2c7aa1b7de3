package io.warren.core.session;

import io.warren.core.resource.Budgets;

/**
 * Back pressure. A message is owed from the moment it is read until its queues have it safe, and a connection that owes too
 * much is not read. So a slow disk or queue holds back the publishers that feed it, and no others.
 */
final class PublishCredit {
    private static final long WINDOW_BYTES = 2 << 20;

    private final Budgets budgets;
    private long owed;
    private long reported;

    PublishCredit(Budgets budgets) {
        this.budgets = budgets;
    }

    void add(long bytes) {
        owed += bytes;
    }

    boolean owesNothing() {
        return owed == 0;
    }

    boolean isAvailable() {
        // When the node as a whole owes too much, those that owe nothing still get a little further than those that do.
        long nodeLimit = owesNothing() ? 2 * budgets.publishingLimit() : budgets.publishingLimit();
        return owed < WINDOW_BYTES && budgets.publishing().get() < nodeLimit;
    }

    /** Adds to the node's total, once a turn, since other threads share it. */
    void report() {
        if (owed != reported) {
            budgets.publishing().addAndGet(owed - reported);
            reported = owed;
        }
    }
}
