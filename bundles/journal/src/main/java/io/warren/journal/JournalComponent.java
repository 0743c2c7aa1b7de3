package io.warren.journal;

import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.StorageException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Runs the node's {@link Journal}. It registers the service itself, so that nobody sees it before it has recovered. */
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=\"io.warren.spi.storage.LogProvider\"",
        uses = LogProvider.class)
@Component(
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        service = {})
public final class JournalComponent {
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable NodeObserver observer;

    private @Nullable Journal journal;
    private @Nullable ServiceRegistration<LogProvider> registration;

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) {
        try {
            Settings settings = Settings.of(properties);
            Path folder = settings.get(NodeSettings.DATA_DIR).resolve("journal");
            journal = new Journal(folder, this::report);
        } catch (RuntimeException | Error e) {
            report(e);
            throw e;
        }
        registration = context.registerService(
                LogProvider.class, journal, FrameworkUtil.asDictionary(Map.of(LogProvider.NAME, LogProvider.LOCAL)));
    }

    @Deactivate
    void deactivate() {
        Objects.requireNonNull(registration).unregister();
        Objects.requireNonNull(journal).close();
    }

    private void report(Throwable failure) {
        NodeObserver current = observer;
        if (current != null) {
            String reason = failure instanceof StorageException
                    ? String.valueOf(failure.getMessage())
                    : "The journal could not start: " + failure;
            current.failed(reason, failure);
        }
    }
}
