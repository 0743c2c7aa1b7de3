package io.warren.resolver;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.config.Settings;
import io.warren.spi.election.Lease;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Side;
import io.warren.spi.resolver.Governor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.karaf.features.FeaturesService;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Provides the {@link Side} and the {@link Governor} of a node that has a cluster. */
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=\"io.warren.spi.partition.Side,io.warren.spi.resolver.Governor\"",
        uses = {Side.class, Governor.class})
@Component(
        service = {},
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ResolverComponent {
    private static final Logger LOG = LoggerFactory.getLogger(ResolverComponent.class);

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable NodeObserver observer;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable FeaturesService features;

    private final Shelf shelf;
    private final NodeGovernor governor;
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    @Activate
    public ResolverComponent(
            BundleContext context,
            Map<String, Object> properties,
            @Reference Links links,
            @Reference Cluster cluster,
            @Reference Lease lease) {
        shelf = new Shelf(new KarafFeatures(
                () -> Optional.ofNullable(features),
                context.getDataFile("installed").toPath()));
        governor =
                new NodeGovernor(new Surroundings(Settings.of(properties), links, cluster, lease, shelf, this::failed));
    }

    /** It follows the constructor and the strategies that are there already, which the first ruling must not miss. */
    @Activate
    void activate(BundleContext context) {
        governor.start();
        registrations.add(context.registerService(Side.class, governor.side(), null));
        registrations.add(context.registerService(Governor.class, governor, null));
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
        governor.close();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addStrategy(PartitionStrategy strategy, ServiceReference<PartitionStrategy> reference) {
        shelf.add(strategy, reference.getBundle().getVersion().toString());
        governor.reconsider();
    }

    void removeStrategy(PartitionStrategy strategy) {
        shelf.remove(strategy);
        governor.reconsider();
    }

    private void failed(String reason) {
        NodeObserver watching = observer;
        if (watching == null) {
            LOG.error("This node cannot go on: {}", reason);
        } else {
            watching.failed(reason, new IllegalStateException(reason));
        }
    }
}
