package io.warren.itests.harness.agent;

import java.io.File;

/** Holds up a sync for as many milliseconds as a file is long, a setting that another process can change at a stroke. */
public final class SyncDelay {
    /** The system property that names the file. */
    public static final String CONTROL = "slow.disk.control";

    private static final File FILE = new File(System.getProperty(CONTROL));

    private SyncDelay() {}

    /** Called by the JDK's file channel before it syncs. A sync that is waiting goes on once the delay is lifted. */
    public static void await() {
        long began = System.nanoTime();
        try {
            while (System.nanoTime() - began < FILE.length() * 1_000_000) {
                Thread.sleep(2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
