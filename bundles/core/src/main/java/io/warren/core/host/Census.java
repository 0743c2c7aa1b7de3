package io.warren.core.host;

import io.warren.core.shard.Shard;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Asks many queues a question, each on its own shard, with one task for a thousand so that traffic goes on between. */
public final class Census {
    private static final int QUEUES_PER_TASK = 1000;

    private Census() {}

    /** The answers, in the order of the queues. */
    public static <T> CompletableFuture<List<T>> take(List<HostedQueue> queues, Function<HostedQueue, T> question) {
        @SuppressWarnings("unchecked") // Only answers go in.
        T[] answers = (T[]) new Object[queues.size()];
        List<CompletableFuture<Void>> tasks = new ArrayList<>();
        for (int start = 0; start < answers.length; start += QUEUES_PER_TASK) {
            int from = start;
            int to = Math.min(answers.length, from + QUEUES_PER_TASK);
            for (Shard shard : shardsOf(queues.subList(from, to))) {
                tasks.add(CompletableFuture.runAsync(
                        () -> {
                            for (int i = from; i < to; i++) {
                                if (queues.get(i).shard() == shard) {
                                    answers[i] = question.apply(queues.get(i));
                                }
                            }
                        },
                        shard));
            }
        }
        return CompletableFuture.allOf(tasks.toArray(CompletableFuture[]::new))
                .thenApply(done -> Arrays.asList(answers));
    }

    private static Set<Shard> shardsOf(List<HostedQueue> queues) {
        Set<Shard> shards = new HashSet<>();
        queues.forEach(queue -> shards.add(queue.shard()));
        return shards;
    }
}
