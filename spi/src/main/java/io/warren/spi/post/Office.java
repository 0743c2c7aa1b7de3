package io.warren.spi.post;

import io.warren.spi.cluster.Link;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.Decoder;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the replicas on one worker share: the links, the end of each batch, and turns at bulk work. Only that worker uses it. */
public final class Office {
    private final Post post;
    private final Worker worker;
    private final int turns;
    private final Map<UUID, Route> routes = new LinkedHashMap<>();
    private final Map<UUID, Correspondent> correspondents = new LinkedHashMap<>();
    private final Deque<Runnable> chores = new ArrayDeque<>();
    private final Deque<Runnable> awaitingTurn = new ArrayDeque<>();
    private int turnsTaken;
    private boolean ending;

    Office(Post post, Worker worker, int turns, Collection<Link> links) {
        this.post = post;
        this.worker = worker;
        this.turns = turns;
        links.forEach(link -> routes.put(link.peer().id(), new Route(link, post.protocol())));
    }

    public Worker worker() {
        return worker;
    }

    /** Has the letters about a log come to its replica. */
    public void open(UUID log, Correspondent replica) {
        correspondents.put(log, replica);
        post.direct(log, this);
    }

    public void close(UUID log) {
        correspondents.remove(log);
        post.forget(log);
    }

    public Set<UUID> linkedNodes() {
        return routes.keySet();
    }

    public @Nullable Route routeTo(UUID node) {
        return routes.get(node);
    }

    /** The letter leaves when the batch ends. It is dropped if there is no link: replicas start afresh with each new one. */
    public void send(UUID node, Letter letter) {
        Route route = routes.get(node);
        if (route != null) {
            route.add(letter);
            awaitEndOfBatch();
        }
    }

    /** Runs a chore before the batch's letters leave. */
    public void atEndOfBatch(Runnable chore) {
        chores.add(chore);
        awaitEndOfBatch();
    }

    /** Runs a step of a transfer when it is its turn, which lasts until {@link #endTurn}. */
    public void awaitTurn(Runnable step) {
        awaitingTurn.add(step);
        awaitEndOfBatch();
    }

    public void endTurn() {
        turnsTaken--;
        awaitEndOfBatch();
    }

    /** Whether no turn is taken, and nothing is counted as under way. */
    public boolean isAtRest() {
        return turnsTaken == 0 && routes.values().stream().allMatch(route -> route.unansweredBytes() == 0);
    }

    void linked(Link link) {
        UUID node = link.peer().id();
        routes.put(node, new Route(link, post.protocol()));
        tellAll(replica -> replica.linked(node));
    }

    void lost(Link link) {
        UUID node = link.peer().id();
        routes.remove(node);
        tellAll(replica -> replica.lost(node));
    }

    /** What one replica hears may close another. */
    private void tellAll(Consumer<Correspondent> news) {
        List.copyOf(correspondents.keySet())
                .forEach(log -> Optional.ofNullable(correspondents.get(log)).ifPresent(news));
    }

    void deliver(UUID log, UUID sender, Decoder letter) {
        Correspondent replica = correspondents.get(log);
        if (replica != null) {
            replica.received(sender, letter);
        } else {
            Optional.ofNullable(post.protocol().answerAbsent(log, sender, letter))
                    .ifPresent(answer -> send(sender, answer));
        }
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
            } else if (!awaitingTurn.isEmpty() && turnsTaken < turns) {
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
