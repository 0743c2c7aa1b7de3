package io.warren.quorum;

import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Registration;
import io.warren.spi.replication.Replica;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import java.util.List;
import java.util.UUID;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers the {@link RaftProvider}. */
@Component(service = ReplicaProvider.class, immediate = true)
public final class RaftComponent implements ReplicaProvider {
    private final RaftProvider provider;
    private final Registration listening;

    @Activate
    public RaftComponent(
            @Reference(target = "(" + LogProvider.NAME + "=" + LogProvider.LOCAL + ")") LogProvider local,
            @Reference Links links) {
        provider = new RaftProvider(local, () -> links.self().id(), Limits.STANDARD);
        listening = links.listen(RaftProvider.TOPIC, provider.post);
    }

    @Deactivate
    void deactivate() {
        listening.close();
    }

    @Override
    public String name() {
        return provider.name();
    }

    @Override
    public Replica open(UUID id, List<UUID> founders, Worker worker, LogListener listener) {
        return provider.open(id, founders, worker, listener);
    }
}
