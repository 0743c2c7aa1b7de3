package io.warren.core.placement;

import io.warren.api.BrokerException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ways to put stages together. */
final class Stages {
    private Stages() {}

    /** Turns what is thrown into a failed stage. */
    static <T extends @Nullable Object> CompletableFuture<T> attempt(Supplier<CompletionStage<T>> work) {
        return CompletableFuture.completedFuture(work).thenCompose(Supplier::get);
    }

    /** Works on at most {@code width} items at a time, and gives the results in their order. */
    static <T, R> CompletableFuture<List<R>> each(List<T> items, int width, Function<T, CompletionStage<R>> work) {
        List<CompletableFuture<R>> results = new ArrayList<>();
        for (T item : items) {
            results.add(
                    results.size() < width
                            ? attempt(() -> work.apply(item))
                            : results.get(results.size() - width).thenCompose(before -> work.apply(item)));
        }
        return CompletableFuture.allOf(results.toArray(CompletableFuture[]::new))
                .thenApply(done -> results.stream().map(CompletableFuture::join).toList());
    }

    static String reasonOf(Throwable failure) {
        Throwable cause = BrokerException.unwrap(failure);
        return cause instanceof BrokerException refusal ? refusal.detail() : cause.toString();
    }
}
