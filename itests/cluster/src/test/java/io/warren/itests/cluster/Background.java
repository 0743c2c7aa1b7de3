package io.warren.itests.cluster;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Work that blocks, on a thread of its own that does not outlive the tests. */
final class Background {
    interface Work {
        void run() throws Exception;
    }

    private Background() {}

    static CompletableFuture<Void> run(Work work) {
        Runnable unchecked = () -> {
            try {
                work.run();
            } catch (Exception e) {
                throw new CompletionException(e);
            }
        };
        return CompletableFuture.runAsync(unchecked, task -> {
            var thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
        });
    }
}
