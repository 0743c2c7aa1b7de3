package io.warren.quorum;

import io.warren.spi.cluster.Link;
import io.warren.spi.replication.Worker;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the replicas on one worker share: the links, the end of each batch, and their budgets. Only that worker uses it. */
final class Station {
    final Worker worker;
    final Limits limits;

    /** Of the bodies that leaders keep for their followers. */
    long cachedBytes;

    private final Map<UUID, Route> routes = new LinkedHashMap<>();
    private final Set<RaftReplica> replicas = new LinkedHashSet<>();
    private final Deque<Runnable> chores = new ArrayDeque<>();
    private final Deque<Runnable> awaitingTurn = new ArrayDeque<>();
    private int turnsTaken;
    private long lastFetchId;
    private boolean ending;

    Station(Worker worker, Limits limits, Collection<Link> links) {
        this.worker = worker;
        this.limits = limits;
        links.forEach(link -> routes.put(link.peer().id(), new Route(link)));
    }

    void add(RaftReplica replica) {
        replicas.add(replica);
    }

    void remove(RaftReplica replica) {
        replicas.remove(replica);
    }

    void opened(Link link) {
        UUID node = link.peer().id();
        routes.put(node, new Route(link));
        List.copyOf(replicas).forEach(replica -> replica.withMember(member -> member.linked(node)));
    }

    void closed(Link link) {
        UUID node = link.peer().id();
        routes.remove(node);
        List.copyOf(replicas).forEach(replica -> replica.withMember(member -> member.lost(node)));
    }

    Set<UUID> linkedNodes() {
        return routes.keySet();
    }

    @Nullable
    Route routeTo(UUID node) {
        return routes.get(node);
    }

    /** Drops the frame if there is no link: replicas start afresh with each new one. */
    void send(Frame frame) {
        Route route = routes.get(frame.receiver.node());
        if (route != null) {
            route.add(frame);
            awaitEndOfBatch();
        }
    }

    /** Runs a chore before the batch's frames leave. */
    void atEndOfBatch(Runnable chore) {
        chores.add(chore);
        awaitEndOfBatch();
    }

    /** Runs a fetch when it is its turn, which lasts until {@link #endTurn}. */
    void awaitTurn(Runnable fetch) {
        awaitingTurn.add(fetch);
        awaitEndOfBatch();
    }

    void endTurn() {
        turnsTaken--;
        awaitEndOfBatch();
    }

    /** Whether nothing is counted against any budget. */
    boolean isAtRest() {
        return cachedBytes == 0
                && turnsTaken == 0
                && routes.values().stream().allMatch(route -> route.unansweredBytes == 0);
    }

    long nextFetchId() {
        return ++lastFetchId;
    }

    private void awaitEndOfBatch() {
        if (!ending) {
            ending = true;
            worker.atEndOfBatch(this::endBatch);
        }
    }

    private void endBatch() {
        while (true) {
            if (!chores.isEmpty()) {
                chores.remove().run();
            } else if (!awaitingTurn.isEmpty() && turnsTaken < limits.fetches()) {
                turnsTaken++;
                awaitingTurn.remove().run();
            } else {
                break;
            }
        }
        ending = false;
        routes.values().forEach(Route::flush);
    }
}
