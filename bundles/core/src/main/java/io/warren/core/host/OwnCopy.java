package io.warren.core.host;

import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.Replica;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.StorageException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's replica of a queue's log. It outlives the queues that run on it: each spell of leadership starts a new one from the
 * manifest, as after a restart, so queue logic never has to follow.
 */
final class OwnCopy implements LogListener {
    private static final Logger LOG = LoggerFactory.getLogger(OwnCopy.class);

    private final HostedQueue host;
    private final QueueType type;
    private final @Nullable ReplicaProvider provider;
    private @Nullable Replica replica;
    private @Nullable Spell spell;
    private long epoch;

    OwnCopy(HostedQueue host, QueueType type) {
        this.host = host;
        this.type = type;
        this.provider = findProvider();
    }

    private @Nullable ReplicaProvider findProvider() {
        return host.hosting().plugins().replicaProviders().find(String.valueOf(type.replication()));
    }

    void open() {
        if (provider == null) {
            host.station().fail("the replication plugin '" + type.replication() + "' is not installed");
            return;
        }
        try {
            replica = provider.open(host.spec().id(), host.spec().placement().founders(), host.shard(), this);
        } catch (RuntimeException | Error e) {
            failed(new StorageException("its replication plugin threw " + e, e));
        }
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

    void close() {
        if (replica != null) {
            replica.close();
            replica = null;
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

    /** Runs {@code done} once all that the running queue has appended is committed, or {@code deposed} if it never will be here. */
    void afterCommit(Runnable done, Runnable deposed) {
        if (spell == null) {
            deposed.run();
        } else {
            spell.afterCommit(done, deposed);
        }
    }
}
