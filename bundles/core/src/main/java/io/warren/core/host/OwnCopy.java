package io.warren.core.host;

import io.warren.api.LogText;
import io.warren.core.plugin.Plugins;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.Mirror;
import io.warren.spi.replication.MirrorGroup;
import io.warren.spi.replication.MirrorListener;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.replication.Replica;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's replica of a queue's log. It outlives the queues that run on it: each spell of leadership starts a new one from the
 * manifest, as after a restart, so queue logic never has to follow.
 */
final class OwnCopy implements MirrorListener {
    private static final Logger LOG = LoggerFactory.getLogger(OwnCopy.class);

    private final HostedQueue host;
    private final QueueType type;
    private final Placement placement;
    private final @Nullable Object provider;
    private @Nullable Replica replica;
    private @Nullable Spell spell;
    private long epoch;

    /** For the catalog's thread. */
    private volatile boolean closed;

    OwnCopy(HostedQueue host, QueueType type) {
        this.host = host;
        this.type = type;
        this.placement = host.placement();
        this.provider = findProvider();
    }

    private String providerName() {
        Placement.Mirroring mirroring = placement.mirroring();
        return mirroring == null ? String.valueOf(type.replication()) : mirroring.provider();
    }

    private @Nullable Object findProvider() {
        Plugins plugins = host.hosting().plugins();
        return (placement.isMirrored() ? plugins.mirrorProviders() : plugins.replicaProviders()).find(providerName());
    }

    void open() {
        UUID log = host.spec().id();
        try {
            if (provider instanceof MirrorProvider mirrors && placement.mirroring() != null) {
                MirrorGroup group = new MirrorGroup(
                        placement.mirroring().group(),
                        log,
                        placement.founders(),
                        host.surroundings().name(),
                        LogText.printable(host.toString()));
                replica = mirrors.open(group, host.effective().arguments(), host.shard(), this);
            } else if (provider instanceof ReplicaProvider replicas) {
                replica = replicas.open(log, placement.founders(), host.shard(), this);
            } else {
                host.station().fail("the replication plugin '" + providerName() + "' is not installed");
            }
        } catch (RuntimeException | Error e) {
            threw(e);
        }
    }

    private void threw(Throwable cause) {
        failed(new StorageException("its replication plugin threw " + cause, cause));
    }

    @Nullable
    Replica replica() {
        return replica;
    }

    long epoch() {
        return epoch;
    }

    /** Whether the plugins that it runs on are still the ones that serve. */
    boolean isCurrent() {
        return type.equals(host.setup().type()) && Objects.equals(provider, findProvider());
    }

    void takeUpArguments() {
        try {
            if (replica instanceof Mirror mirror) {
                mirror.configure(host.effective().arguments());
            }
        } catch (RuntimeException | Error e) {
            threw(e);
        }
    }

    /** @param forGood whether the queue has been deleted, or is no longer mirrored */
    void close(boolean forGood) {
        Replica closing = replica;
        replica = null;
        closed = true;
        if (forGood && closing instanceof Mirror mirror) {
            mirror.disband();
        } else if (closing != null) {
            closing.close();
        }
    }

    @Override
    public void leading(long newEpoch, Manifest manifest) {
        epoch = newEpoch;
        host.station().run(type, (guard, listener) -> {
            spell = new Spell(Objects.requireNonNull(replica), guard, listener);
            guard.execute(() -> listener.leading(newEpoch, manifest));
            return spell;
        });
    }

    @Override
    public void committed(long index) {
        Spell current = spell;
        if (current != null) {
            current.committed(index);
        }
    }

    @Override
    public void deposed(long oldEpoch) {
        spell = null;
        host.station().deposed();
    }

    @Override
    public void failed(StorageException cause) {
        LOG.error("Stopped this node's replica of {}, which keeps its data", host, cause);
        host.station().fail(String.valueOf(cause.getMessage()));
    }

    @Override
    public void merge(List<StoredItem> found, List<StoredItem> settled, Runnable appended) {
        RunningQueue queue = host.station().running();
        if (queue != null) {
            queue.merge(found, settled, appended);
        }
    }

    /** A copy that is opened again may take on mirrors, so the request lapses with this one. */
    @Override
    public void alone() {
        host.surroundings()
                .relocate(new Relocation(
                        host,
                        placement,
                        Placement.on(host.hosting().links().self().name()),
                        () -> !closed));
    }
}
