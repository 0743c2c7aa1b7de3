package io.warren.server;

/** The process that a standalone node runs in. */
interface Host {
    /** Whether the process is on its way out, after a signal or a failure. */
    boolean ending();

    /** Stops the bundles and exits with a failure status. Does not wait for that. */
    void exitWithFailure();
}
