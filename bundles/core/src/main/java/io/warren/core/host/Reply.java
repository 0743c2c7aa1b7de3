package io.warren.core.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Takes the answer to a request, on the queue's shard. Exactly one method is called. */
public interface Reply<T> {
    void answer(T value);

    void refuse(Throwable reason);

    static <T> Reply<T> of(Consumer<T> onAnswer, Consumer<Throwable> onRefusal) {
        return new Reply<>() {
            @Override
            public void answer(T value) {
                onAnswer.accept(value);
            }

            @Override
            public void refuse(Throwable reason) {
                onRefusal.accept(reason);
            }
        };
    }

    /** A reply that completes {@code answer} through {@code executor}. */
    static <T> Reply<T> to(CompletableFuture<T> answer, Executor executor) {
        return of(
                value -> executor.execute(() -> answer.complete(value)),
                reason -> executor.execute(() -> answer.completeExceptionally(reason)));
    }
}
