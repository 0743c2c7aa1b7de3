package io.warren.server;

import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/** Karaf, as the distribution's launcher runs it. */
final class KarafHost implements Host {
    /** Shared with the launcher, which exits with a failure status if this system property is true. */
    private static final String FAILED = "warren.failed";

    private final BundleContext context;
    private final Bundle framework;

    KarafHost(BundleContext context) {
        this.context = context;
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
    }

    /** Runs the action once every bundle of the distribution has been started. */
    void afterBoot(Runnable action) {
        int finalLevel = Integer.getInteger(Constants.FRAMEWORK_BEGINNING_STARTLEVEL);
        context.addFrameworkListener(event -> {
            if (event.getType() == FrameworkEvent.STARTLEVEL_CHANGED
                    && framework.adapt(FrameworkStartLevel.class).getStartLevel() == finalLevel) {
                action.run();
            }
        });
    }

    @Override
    public boolean ending() {
        return Boolean.getBoolean(FAILED) || framework.getState() != Bundle.ACTIVE;
    }

    @Override
    public void exitWithFailure() {
        System.setProperty(FAILED, "true");
        try {
            framework.stop();
        } catch (BundleException e) {
            throw new IllegalStateException("cannot stop the framework", e);
        }
    }
}
