package io.warren.curator.store;

import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.election.Elections;
import io.warren.spi.election.Mandate;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.StorageException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;

/**
 * Keeps each group's mandate in a node of its own, whose version is one below the mandate's. Calls are pipelined, and wait in the client
 * while it reconnects, so a failover begins the moment that there is a majority again.
 */
public final class Mandates implements Elections {
    private static final byte FORMAT = 1;

    private final Supplier<Session> sessions;

    private interface Request {
        void send(Session session, ZooKeeper zooKeeper, CompletableFuture<Optional<Mandate>> answer);
    }

    /** @param sessions gives the one of the node's present cluster, or throws an {@link UnreachableException} */
    public Mandates(Supplier<Session> sessions) {
        this.sessions = sessions;
    }

    @Override
    public CompletionStage<Optional<Mandate>> read(UUID group) {
        // The check goes through a majority, as in Session#catchUp.
        return send((session, zooKeeper, answer) -> zooKeeper.multi(
                List.of(Op.check(session.path(), -1)),
                (code, path, context, results) -> {
                    if (Code.get(code) == Code.OK) {
                        fetch(session, zooKeeper, group, answer);
                    } else {
                        answer.completeExceptionally(session.unreachable(KeeperException.create(Code.get(code))));
                    }
                },
                null));
    }

    @Override
    public CompletionStage<Optional<Mandate>> propose(UUID group, Mandate next) {
        byte[] data = next.writeTo(new Encoder().putByte(FORMAT)).toArray();
        return send((session, zooKeeper, answer) -> {
            String node = pathOf(session, group);
            Op write = next.version() == 1
                    ? Op.create(node, data, Session.PRIVATE, CreateMode.PERSISTENT)
                    : Op.setData(node, data, next.version() - 2);
            zooKeeper.multi(
                    List.of(write),
                    (code, path, context, results) -> {
                        switch (Code.get(code)) {
                            case OK -> answer.complete(Optional.of(next));
                            // A refusal is ordered with the writes too, so a read after it sees what came first.
                            case BADVERSION, NODEEXISTS, NONODE -> fetch(session, zooKeeper, group, answer);
                            default ->
                                answer.completeExceptionally(
                                        session.unreachable(KeeperException.create(Code.get(code))));
                        }
                    },
                    null);
        });
    }

    @Override
    public void forget(UUID group) {
        var unused = send((session, zooKeeper, answer) -> zooKeeper.delete(
                pathOf(session, group), -1, (code, path, context) -> answer.complete(Optional.empty()), null));
    }

    private CompletableFuture<Optional<Mandate>> send(Request request) {
        CompletableFuture<Optional<Mandate>> answer = new CompletableFuture<>();
        try {
            Session session = sessions.get();
            request.send(session, session.asynchronous(), answer);
        } catch (UnreachableException e) {
            answer.completeExceptionally(e);
        }
        return answer;
    }

    private static void fetch(
            Session session, ZooKeeper zooKeeper, UUID group, CompletableFuture<Optional<Mandate>> answer) {
        zooKeeper.getData(
                pathOf(session, group),
                false,
                (code, path, context, data, stat) -> {
                    switch (Code.get(code)) {
                        case OK -> answer.completeAsync(() -> Optional.of(decode(data)), Runnable::run);
                        case NONODE -> answer.complete(Optional.empty());
                        default ->
                            answer.completeExceptionally(session.unreachable(KeeperException.create(Code.get(code))));
                    }
                },
                null);
    }

    private static Mandate decode(byte[] data) {
        Decoder in = new Decoder(data);
        byte format = in.getByte();
        if (format != FORMAT) {
            throw new StorageException("a queue's mandate has format " + format + ", and this release reads " + FORMAT);
        }
        return Mandate.read(in);
    }

    private static String pathOf(Session session, UUID group) {
        return session.path(Layout.MANDATES, group.toString());
    }
}
