package io.warren.curator.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.curator.roster.Census;
import io.warren.curator.roster.Presence;
import io.warren.curator.roster.Wire;
import io.warren.spi.cluster.UnreachableException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.data.Stat;

/**
 * Says which node has each singleton. A baton outlives its holder's session, which is how a clean handover is told from a loss.
 * Thread-safe for different names; calls throw {@link UnreachableException}.
 */
public final class Batons {
    /** Above any token that a node gave out while it was alone. */
    private static final long FIRST_TOKEN = 1L << Integer.SIZE;

    private final Session session;
    private final UUID self;
    private final Duration margin;
    private final Watcher watcher;
    private final Map<String, Loss> losses = new ConcurrentHashMap<>();

    private record Holder(UUID node, long session) {}

    /** When this node first saw that a version of a baton had no living holder. */
    private record Loss(int version, long noticedAt) {}

    /** @param changed runs briefly when a baton that could not be taken has changed */
    public Batons(Session session, UUID self, Duration margin, Runnable changed) {
        this.session = session;
        this.self = self;
        this.margin = margin;
        this.watcher = event -> changed.run();
    }

    /** The fencing token, or nothing if the baton is not free yet. The singleton must not be running on this node. */
    public OptionalLong take(String name, Census census) {
        String path = path(name);
        return session.attempt(zooKeeper -> {
            if (zooKeeper.exists(path, false) == null) {
                zooKeeper.create(path, new byte[0], Session.PRIVATE, CreateMode.PERSISTENT);
            }
            Stat stat = new Stat();
            Optional<Holder> holder = holder(zooKeeper.getData(path, watcher, stat))
                    .filter(other -> !other.node().equals(self));
            if (holder.isPresent() && !isLongLost(name, holder.get(), stat.getVersion(), census)) {
                return OptionalLong.empty();
            }
            byte[] mine = Wire.encode(out -> {
                Wire.writeId(out, self);
                out.writeLong(zooKeeper.getSessionId());
            });
            return OptionalLong.of(FIRST_TOKEN
                    + zooKeeper.setData(path, mine, stat.getVersion()).getVersion());
        });
    }

    /** Puts the baton down, if this node has it. A margin that this node was waiting out starts anew. */
    public void release(String name) {
        losses.remove(name);
        String path = path(name);
        session.attempt(zooKeeper -> {
            session.catchUp(zooKeeper);
            Stat stat = zooKeeper.exists(path, false);
            if (stat != null
                    && holder(zooKeeper.getData(path, false, stat))
                            .filter(holder -> holder.node().equals(self))
                            .isPresent()) {
                zooKeeper.setData(path, new byte[0], stat.getVersion());
            }
            return true;
        });
    }

    /** A holder that withdrew its singleton while it was cut off has not put the baton down, and never will. */
    private boolean isLongLost(String name, Holder holder, int version, Census census) {
        Presence presence = census.present().get(holder.node());
        if (presence != null
                && presence.session() == holder.session()
                && presence.singletons().contains(name)) {
            losses.remove(name);
            return false;
        }
        Loss loss = losses.merge(
                name, new Loss(version, System.nanoTime()), (old, now) -> old.version() == version ? old : now);
        return System.nanoTime() - loss.noticedAt() >= margin.toNanos();
    }

    private static Optional<Holder> holder(byte[] data) {
        return data.length == 0
                ? Optional.empty()
                : Optional.of(Wire.decode(data, in -> new Holder(Wire.readId(in), in.readLong())));
    }

    /** Any text makes a valid path this way. */
    private String path(String name) {
        return session.path(Layout.SINGLETONS, "_" + URLEncoder.encode(name, UTF_8));
    }
}
