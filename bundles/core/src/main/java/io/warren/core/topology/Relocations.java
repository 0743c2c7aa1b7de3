package io.warren.core.topology;

import io.warren.core.host.HostedQueue;
import io.warren.core.host.Relocation;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Commits this node's {@link Relocation}s, many at a time since one policy can cause thousands, and until the cluster takes them. */
final class Relocations {
    private static final int AT_ONCE = 1000;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private record Request(VirtualHost host, Relocation relocation) {
        boolean holds() {
            HostedQueue queue = relocation.queue();
            return !host.isDeleted()
                    && queue.equals(host.findQueue(queue.name()))
                    && queue.spec().placement().equals(relocation.from())
                    && relocation.stillWanted().getAsBoolean();
        }

        Change change() {
            return new Change.PlaceQueue(host.name(), relocation.queue().name(), relocation.to());
        }
    }

    private final Catalog catalog;

    /** Guarded by this, as is {@link #busy}. */
    private final Map<HostedQueue, Request> waiting = new LinkedHashMap<>();

    private boolean busy;

    Relocations(Catalog catalog) {
        this.catalog = catalog;
    }

    /** On any thread. */
    synchronized void add(VirtualHost host, Relocation relocation) {
        waiting.put(relocation.queue(), new Request(host, relocation));
        if (!busy) {
            busy = true;
            catalog.run(this::commitSome);
        }
    }

    private synchronized void commitSome() {
        List<Request> some = waiting.values().stream().limit(AT_ONCE).toList();
        busy = !some.isEmpty();
        if (busy) {
            var unused = catalog.change(() -> some.stream()
                            .filter(Request::holds)
                            .map(Request::change)
                            .toList())
                    .whenComplete((done, failure) -> ended(failure == null ? some : List.of()));
        }
    }

    private synchronized void ended(List<Request> done) {
        done.forEach(request -> waiting.remove(request.relocation().queue(), request));
        catalog.schedule(done.isEmpty() ? RETRY_PAUSE : Duration.ZERO, this::commitSome);
    }
}
