package io.warren.launcher;

import java.util.concurrent.CountDownLatch;
import org.apache.karaf.main.Main;
import org.osgi.framework.wiring.FrameworkWiring;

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
        // All at once and first: the features service replaces its resolver hook as it starts, which fails any
        // resolving under way.
        getFramework().adapt(FrameworkWiring.class).resolveBundles(null);
        super.setStartLevel(level);
        levelsRequested.countDown();
    }
}
