package io.warren.core.placement;

import io.warren.api.BrokerException;
import io.warren.core.survey.Question;
import io.warren.core.survey.RecordCodec;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.UnreachableException;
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
    private static final String ORDERS = "replicas.order";
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private record Everything() {}

    private record Led(List<Group> groups) {}

    private final RecordCodec<Order> orders = new RecordCodec<>(Order.class);
    private final RecordCodec<Group> groups = new RecordCodec<>(Group.class);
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
        this.registrations = List.of(
                led.serve(links, thread),
                links.serve(
                        ORDERS,
                        (caller, order) -> Stages.attempt(() -> local.obey(orders.decode(order)))
                                .thenApply(groups::encode)));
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

    CompletableFuture<Group> send(UUID leader, Order order) {
        if (leader.equals(links.self().id())) {
            return local.obey(order);
        }
        return links.open().stream()
                .filter(link -> link.peer().id().equals(leader))
                .findAny()
                .map(link -> call(link, order))
                .orElseGet(() -> CompletableFuture.failedFuture(NotYet.leaderless()));
    }

    /** Offers an order to one node after another until it meets the leader, since a node need not know who leads an idle queue. */
    CompletableFuture<Group> offer(Order order) {
        CompletableFuture<Group> outcome = local.obey(order);
        for (Link link : links.open()) {
            outcome = outcome.exceptionallyCompose(failure ->
                    NotYet.isLeaderless(failure) ? call(link, order) : CompletableFuture.failedFuture(failure));
        }
        return outcome;
    }

    /** Every order may be given twice, so one whose answer was lost is worth giving again. */
    private CompletableFuture<Group> call(Link link, Order order) {
        return link.call(ORDERS, Lane.CONTROL, orders.encode(order))
                .thenApply(groups::decode)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        BrokerException.unwrap(failure) instanceof UnreachableException lost
                                ? NotYet.because(lost.getMessage() + "; the outcome is unknown")
                                : failure));
    }

    @Override
    public void close() {
        registrations.forEach(Registration::close);
    }
}
