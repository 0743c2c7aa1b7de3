package io.warren.cluster;

import io.warren.spi.cluster.Links;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.node.Endpoint;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Provides the node's {@link Links}, which have a port and threads only if the node has a cluster secret. */
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=\"io.warren.spi.cluster.Links\"",
        uses = Links.class)
@Component(
        service = {},
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class LinksComponent {
    @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")")
    private @Nullable LogProvider local;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable NodeObserver observer;

    private final Deque<Runnable> undo = new ArrayDeque<>();

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) throws IOException {
        try {
            Settings settings = Settings.of(properties);
            Identity identity = new Identity(Objects.requireNonNull(local), settings);
            Links links =
                    ClusterSettings.isClustered(settings) ? listen(context, identity, settings) : new NoLinks(identity);
            undo.push(context.registerService(Links.class, links, null)::unregister);
        } catch (IOException | RuntimeException e) {
            deactivate();
            Optional.ofNullable(observer).ifPresent(watching -> watching.failed(String.valueOf(e.getMessage()), e));
            throw e;
        }
    }

    @Deactivate
    void deactivate() {
        undo.forEach(Runnable::run);
    }

    private Links listen(BundleContext context, Identity identity, Settings settings) throws IOException {
        ClusterLinks links = new ClusterLinks(identity, settings);
        undo.push(links::close);
        undo.push(context.registerService(Endpoint.class, links, null)::unregister);
        return links;
    }
}
