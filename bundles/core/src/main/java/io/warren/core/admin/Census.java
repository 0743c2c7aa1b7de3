package io.warren.core.admin;

import io.warren.core.host.HostedQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Asks many queues a question, each on its own shard, with one task for a few hundred so that traffic goes on between. */
final class Census {
    private static final int QUEUES_PER_TASK = 500;

    private Census() {}

    /** The answers, in no particular order. */
    static <T> List<T> of(Collection<HostedQueue> queues, Function<HostedQueue, T> question) {
        List<CompletableFuture<List<T>>> parts = new ArrayList<>();
        queues.stream().collect(Collectors.groupingBy(HostedQueue::shard)).forEach((shard, own) -> {
            for (int from = 0; from < own.size(); from += QUEUES_PER_TASK) {
                List<HostedQueue> part = own.subList(from, Math.min(own.size(), from + QUEUES_PER_TASK));
                parts.add(CompletableFuture.supplyAsync(
                        () -> part.stream().map(question).toList(), shard));
            }
        });
        return parts.stream().flatMap(part -> Scope.await(part).stream()).toList();
    }
}
