package io.warren.launcher;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.launch.Framework;
import sun.misc.Signal;

/** Claims the data folder, runs Karaf in it until a signal or a failure, and exits with a status that tells which. */
public final class Launcher {
    private final CountDownLatch stop = new CountDownLatch(1);

    private Launcher() {}

    public static void main(String[] args) {
        try {
            new Launcher().run(pathProperty("karaf.home"), pathProperty("warren.data.dir"));
        } catch (LaunchException e) {
            Outcome.fail(String.valueOf(e.getMessage()));
        } catch (Exception e) {
            Outcome.fail("cannot launch Karaf", e);
        }
        System.exit(Outcome.failed() ? 1 : 0);
    }

    private void run(Path home, Path dataDir) throws Exception {
        // A shutdown hook would stop the bundles too, but the exit status would be the signal's.
        for (String name : List.of("TERM", "INT", "HUP")) {
            Signal.handle(new Signal(name), signal -> stop.countDown());
        }
        try (DataFolder data = DataFolder.claim(dataDir)) {
            pointKarafAt(data.freshKarafBase(home));
            Karaf karaf = new Karaf();
            karaf.launch();
            watch(karaf.getFramework());
            stop.await();
            if (!karaf.destroy()) {
                throw new LaunchException("a bundle did not stop in time");
            }
        }
    }

    private static void pointKarafAt(Path base) {
        System.setProperty("karaf.base", base.toString());
        for (String folder : List.of("data", "etc", "instances", "log")) {
            System.setProperty("karaf." + folder, base.resolve(folder).toString());
        }
        System.setProperty("karaf.handle.sigterm", "false");
        System.setProperty(
                "java.util.logging.config.file",
                base.resolve("etc/java.util.logging.properties").toString());
    }

    private void watch(Framework framework) {
        framework.getBundleContext().addBundleListener((SynchronousBundleListener) event -> {
            if (event.getBundle().equals(framework) && event.getType() == BundleEvent.STOPPING) {
                stop.countDown();
            }
        });
        if (framework.getState() != Bundle.ACTIVE) {
            stop.countDown();
        }
    }

    private static Path pathProperty(String name) {
        return Path.of(Objects.requireNonNull(System.getProperty(name), name));
    }
}
