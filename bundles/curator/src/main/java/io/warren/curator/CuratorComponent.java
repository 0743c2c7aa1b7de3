package io.warren.curator;

import io.warren.api.cluster.ClusterSingleton;
import io.warren.curator.roster.CannotContinueException;
import io.warren.curator.roster.NodeRecord;
import io.warren.curator.singleton.Singletons;
import io.warren.curator.singleton.SoleTurns;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.election.Elections;
import io.warren.spi.election.Lease;
import io.warren.spi.node.NodeObserver;
import io.warren.spi.storage.LogProvider;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the node's singletons and, if it has a cluster secret, provides its {@link Cluster}, {@link Elections} and {@link Lease}. Without one, ZooKeeper is never loaded. */
@Capability(
        namespace = "osgi.service",
        attribute =
                "objectClass:List<String>=\"io.warren.spi.cluster.Cluster,io.warren.spi.election.Elections,io.warren.spi.election.Lease\"",
        uses = {Cluster.class, Elections.class})
@Component(
        service = {},
        configurationPid = Settings.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class CuratorComponent {
    private static final Logger LOG = LoggerFactory.getLogger(CuratorComponent.class);

    private final @Nullable NodeObserver observer;
    private final Singletons singletons;
    private final Deque<Runnable> undo = new ArrayDeque<>();

    @Activate
    public CuratorComponent(
            BundleContext context,
            Map<String, Object> properties,
            @Reference Links links,
            @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")") LogProvider local,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL) @Nullable NodeObserver observer) {
        this.observer = observer;
        try {
            Node node = new Node(Settings.of(properties), links, local);
            singletons = ClusterSettings.isClustered(node.settings()) ? clustered(node, context) : alone(node);
        } catch (RuntimeException e) {
            failed(String.valueOf(e.getMessage()), e);
            throw e;
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addSingleton(ClusterSingleton singleton) {
        singletons.add(singleton);
    }

    void removeSingleton(ClusterSingleton singleton) {
        singletons.remove(singleton);
    }

    @Deactivate
    void deactivate() {
        singletons.close();
        undo.forEach(Runnable::run);
    }

    private Singletons clustered(Node node, BundleContext context) {
        CuratorCluster cluster = new CuratorCluster(node, this::failed);
        undo.push(cluster::close);
        undo.push(context.registerService(Elections.class, cluster.elections(), null)::unregister);
        undo.push(context.registerService(Lease.class, cluster.lease(), null)::unregister);
        undo.push(context.registerService(Cluster.class, cluster, null)::unregister);
        return cluster.singletons();
    }

    /** A member that ran alone would write a history of its own under its cluster's name. */
    private static Singletons alone(Node node) {
        if (new NodeRecord(node.local()).load(node.self().id()).isPresent()) {
            throw new CannotContinueException(
                    "the data folder belongs to a cluster, so the node needs that cluster's secret");
        }
        return new Singletons(new SoleTurns(node.local()));
    }

    private void failed(String reason, Throwable cause) {
        if (observer == null) {
            LOG.error("This node cannot take part in its cluster: {}", reason, cause);
        } else {
            observer.failed(reason, cause);
        }
    }
}
