package io.warren.core.session;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Whether the node has caught up with its cluster since it started, and if not, why. Thread-safe. */
public final class Readiness {
    private final CompletableFuture<Void> reached = new CompletableFuture<>();
    private volatile String awaited = "it is starting";

    /** What the node is waiting for; null once it is ready. */
    public @Nullable String reason() {
        return reached.isDone() ? null : awaited;
    }

    public CompletionStage<Void> whenReached() {
        return reached;
    }

    public void waitFor(String reason) {
        awaited = reason;
    }

    public void reached() {
        reached.complete(null);
    }
}
