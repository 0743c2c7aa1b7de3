package io.warren.core.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Takes the answer to a request, on the queue's shard. Exactly one method is called. */
public interface Reply<T> {
    void answer(T value);

    void refuse(Throwable reason);

    /** A reply that completes {@code answer} through {@code executor}. */
    static <T> Reply<T> to(CompletableFuture<T> answer, Executor executor) {
        return new Reply<>() {
            @Override
            public void answer(T value) {
                executor.execute(() -> answer.complete(value));
            }

            @Override
            public void refuse(Throwable reason) {
                executor.execute(() -> answer.completeExceptionally(reason));
            }
        };
    }
}
