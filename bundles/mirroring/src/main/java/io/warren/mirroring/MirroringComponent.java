package io.warren.mirroring;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Registration;
import io.warren.spi.election.Elections;
import io.warren.spi.partition.Side;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.storage.LogProvider;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/**
 * Offers the policy keys, and in a cluster {@link Mirroring} too. The keys come first and go last: a copy that was open without them
 * would take its policy for cleared.
 */
@Component(service = {})
public final class MirroringComponent {
    private static final long RESIGNATION_SECONDS = 2;

    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final Map<Side, Registration> watches = new ConcurrentHashMap<>();
    private volatile Runnable changed = () -> {};
    private volatile @Nullable Side side;

    @Activate
    public MirroringComponent(
            BundleContext context,
            @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")") LogProvider local,
            @Reference Links links,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Cluster cluster,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Elections elections) {
        undo.push(context.registerService(PolicyPlugin.class, new MirrorKeys(), null)::unregister);
        if (cluster != null && elections != null) {
            Mirroring mirroring = new Mirroring(
                    local, elections, new ClusterNeighbourhood(links, cluster, () -> side), Limits.STANDARD);
            changed = mirroring::surroundingsChanged;
            undo.push(cluster.watch(changed)::close);
            undo.push(links.listen(mirroring.topic(), mirroring.post())::close);
            undo.push(() -> mirroring
                    .resigned()
                    .completeOnTimeout(null, RESIGNATION_SECONDS, TimeUnit.SECONDS)
                    .join());
            undo.push(context.registerService(MirrorProvider.class, mirroring, null)::unregister);
        }
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setSide(Side offered) {
        side = offered;
        watches.put(offered, offered.watch(changed));
        changed.run();
    }

    void unsetSide(Side withdrawn) {
        Objects.requireNonNull(watches.remove(withdrawn)).close();
        if (withdrawn.equals(side)) {
            side = null;
            changed.run();
        }
    }

    @Deactivate
    void deactivate() {
        undo.forEach(Runnable::run);
    }
}
