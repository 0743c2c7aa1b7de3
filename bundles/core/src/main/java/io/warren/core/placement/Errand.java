package io.warren.core.placement;

import io.warren.api.BrokerException;
import io.warren.core.survey.RecordCodec;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.UnreachableException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A kind of request that only a queue's leader can serve, and that does no harm if it is made twice. Thread-safe. */
final class Errand<Q extends Record, A extends Record> {
    private final Links links;
    private final String name;
    private final RecordCodec<Q> requests;
    private final RecordCodec<A> answers;
    private final Function<Q, CompletableFuture<A>> local;

    Errand(Links links, String name, Class<Q> request, Class<A> answer, Function<Q, CompletableFuture<A>> local) {
        this.links = links;
        this.name = name;
        this.requests = new RecordCodec<>(request);
        this.answers = new RecordCodec<>(answer);
        this.local = local;
    }

    Registration serve() {
        return links.serve(
                name,
                (caller, request) -> Stages.attempt(() -> local.apply(requests.decode(request)))
                        .thenApply(answers::encode));
    }

    CompletableFuture<A> send(UUID leader, Q request) {
        if (leader.equals(links.self().id())) {
            return local.apply(request);
        }
        return links.open().stream()
                .filter(link -> link.peer().id().equals(leader))
                .findAny()
                .map(link -> call(link, request))
                .orElseGet(() -> CompletableFuture.failedFuture(NotYet.leaderless()));
    }

    /** Offers it to one node after another until it meets the leader, since a node need not know who leads an idle queue. */
    CompletableFuture<A> offer(Q request) {
        CompletableFuture<A> outcome = local.apply(request);
        for (Link link : links.open()) {
            outcome = outcome.exceptionallyCompose(failure ->
                    NotYet.isLeaderless(failure) ? call(link, request) : CompletableFuture.failedFuture(failure));
        }
        return outcome;
    }

    /** A request whose answer was lost is worth making again. */
    private CompletableFuture<A> call(Link link, Q request) {
        return link.call(name, Lane.CONTROL, requests.encode(request))
                .thenApply(answers::decode)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        BrokerException.unwrap(failure) instanceof UnreachableException lost
                                ? NotYet.because(lost.getMessage() + "; the outcome is unknown")
                                : failure));
    }
}
