package io.warren.launcher;

import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.FrameworkListener;

/**
 * Fails the start if one of the distribution's own bundles cannot resolve or start; a deployed plugin may. Karaf calls
 * this, as the jar's {@code Karaf-Activator}, after it has installed those bundles and before it starts them.
 */
public final class BootWatch implements BundleActivator {
    @Override
    public void start(BundleContext context) {
        Bundle framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
        Set<Bundle> shipped = Set.of(context.getBundles());
        FrameworkListener listener = event -> {
            if (event.getType() == FrameworkEvent.ERROR
                    && event.getThrowable() instanceof BundleException cause
                    && shipped.contains(event.getBundle())
                    && framework.getState() == Bundle.ACTIVE
                    && !Outcome.failed()) {
                Outcome.fail("the bundle " + event.getBundle().getSymbolicName() + " did not start", cause);
                stop(framework);
            }
        };
        context.addFrameworkListener(listener);
    }

    @Override
    public void stop(BundleContext context) {
        // The listener has gone with the framework.
    }

    private static void stop(Bundle framework) {
        try {
            framework.stop();
        } catch (BundleException e) {
            Outcome.fail("cannot stop the framework", e);
        }
    }
}
