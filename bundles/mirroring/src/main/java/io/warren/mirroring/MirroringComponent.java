package io.warren.mirroring;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Registration;
import io.warren.spi.election.Elections;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.storage.LogProvider;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers {@link Mirroring} on a node that has a cluster. */
@Component(service = {})
public final class MirroringComponent implements Neighbourhood {
    private static final long RESIGNATION_SECONDS = 2;

    private final Links links;
    private final Cluster cluster;
    private final Mirroring mirroring;
    private final Registration watching;
    private final Registration listening;
    private final ServiceRegistration<MirrorProvider> offer;

    @Activate
    public MirroringComponent(
            BundleContext context,
            @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")") LogProvider local,
            @Reference Links links,
            @Reference Cluster cluster,
            @Reference Elections elections) {
        this.links = links;
        this.cluster = cluster;
        mirroring = new Mirroring(local, elections, this, Limits.STANDARD);
        watching = cluster.watch(mirroring::membersChanged);
        listening = links.listen(mirroring.topic(), mirroring.post());
        offer = context.registerService(MirrorProvider.class, mirroring, null);
    }

    @Deactivate
    void deactivate() {
        offer.unregister();
        mirroring
                .resigned()
                .completeOnTimeout(null, RESIGNATION_SECONDS, TimeUnit.SECONDS)
                .join();
        listening.close();
        watching.close();
    }

    @Override
    public UUID self() {
        return links.self().id();
    }

    @Override
    public List<Member> members() {
        return cluster.membership().members();
    }

    @Override
    public boolean isReachedByOthers(UUID node) {
        return links.reachability().entrySet().stream()
                .anyMatch(other ->
                        !other.getKey().equals(self()) && other.getValue().contains(node));
    }
}
