package io.warren.core.placement;

import io.warren.core.survey.Question;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Registration;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The {@link Keeper} of every node, this one's included. Thread-safe. */
final class Keepers implements AutoCloseable {

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private record Everything() {}

    private record Led(List<Group> groups) {}

    record Synchronised() {}

    record Cancelled(boolean wasCopying) {}

    final Errand<Order, Group> orders;
    final Errand<QueueRef, Synchronised> synchronising;
    final Errand<QueueRef, Cancelled> cancelling;

    private final Links links;
    private final Keeper local;
    private final Question<Everything, Led> led;
    private final List<Registration> registrations;

    /** {@code thread} answers surveys, so it must never wait for one. */
    Keepers(Links links, Keeper local, Executor thread) {
        this.links = links;
        this.local = local;
        this.led = new Question<>(
                "replicas.led",
                Everything.class,
                Led.class,
                PATIENCE,
                all -> local.led().thenApply(Led::new));
        this.orders = new Errand<>(links, "replicas.order", Order.class, Group.class, local::obey);
        this.synchronising = new Errand<>(
                links,
                "mirrors.synchronise",
                QueueRef.class,
                Synchronised.class,
                queue -> local.asMaster(queue, master -> master.synchronise().thenApply(done -> new Synchronised())));
        this.cancelling = new Errand<>(
                links,
                "mirrors.cancel",
                QueueRef.class,
                Cancelled.class,
                queue -> local.asMaster(
                        queue,
                        master -> CompletableFuture.completedFuture(new Cancelled(master.cancelSynchronisation()))));
        this.registrations =
                List.of(led.serve(links, thread), orders.serve(), synchronising.serve(), cancelling.serve());
    }

    /** Waits for the answers. */
    Survey survey() {
        Supplier<Map<Peer, Led>> others = led.send(links.open(), new Everything());
        Map<UUID, List<Group>> byNode = new HashMap<>();
        byNode.put(
                links.self().id(),
                local.led().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join());
        others.get().forEach((peer, answer) -> byNode.put(peer.id(), answer.groups()));
        return Survey.of(byNode);
    }

    @Override
    public void close() {
        registrations.forEach(Registration::close);
    }
}
