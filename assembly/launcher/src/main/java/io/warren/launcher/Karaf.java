package io.warren.launcher;

import java.util.concurrent.CountDownLatch;
import org.apache.karaf.main.Main;

/** Karaf's main class, made safe to stop as soon as it has been launched. */
final class Karaf extends Main {
    /** Karaf sets the start level twice: as it launches, and from another thread to start the bundles. */
    private final CountDownLatch levelsRequested = new CountDownLatch(2);

    Karaf() {
        super(new String[0]);
    }

    @Override
    public void launch() throws Exception {
        super.launch();
        levelsRequested.await();
    }

    @Override
    protected void setStartLevel(int level) {
        super.setStartLevel(level);
        levelsRequested.countDown();
    }
}
