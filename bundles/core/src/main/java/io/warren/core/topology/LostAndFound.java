package io.warren.core.topology;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.host.QueueSpec;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.BlockingLog;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Disposes of the logs of queues that no longer exist. Whoever deleted a queue could not know what a fork of it was confirming on the
 * other side of a partition, so those messages first go to the queue {@value #QUEUE} of their virtual host. The log stays until that
 * has confirmed them, so a restart begins again.
 */
final class LostAndFound implements AutoCloseable {
    static final String QUEUE = "lost+found";

    private static final Logger LOG = LoggerFactory.getLogger(LostAndFound.class);
    private static final int STEP_BYTES = 1 << 20;
    private static final long RETRY_MILLIS = 1000;

    private final Catalog catalog;
    private final LogProvider storage;
    private final ExecutorService thread = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> new Thread(task, "warren-lost-and-found"),
            new ThreadPoolExecutor.DiscardPolicy());

    LostAndFound(Catalog catalog, LogProvider storage) {
        this.catalog = catalog;
        this.storage = storage;
    }

    /** On any thread, for a log that is closed. */
    void dispose(UUID log) {
        if (catalog.isShared()) {
            thread.execute(() -> search(log));
        } else {
            storage.delete(log);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void search(UUID id) {
        try {
            try (BlockingLog log = new BlockingLog(storage, id)) {
                Manifest stored = log.manifest();
                for (MirrorProvider provider :
                        catalog.plugins().mirrorProviders().all()) {
                    MirrorProvider.Unmerged unmerged = provider.unmergedIn(stored);
                    if (unmerged != null) {
                        rescue(log, unmerged);
                    }
                }
            }
            storage.delete(id);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (StorageException e) {
            if (!thread.isShutdown()) {
                LOG.error("The log {} of a deleted queue cannot be read, and stays", id, e);
            }
        }
    }

    private void rescue(BlockingLog log, MirrorProvider.Unmerged unmerged) throws InterruptedException {
        KeyRanges left = unmerged.keys().copy();
        for (int bytes = STEP_BYTES; !left.isEmpty(); ) {
            ReadResult read = log.read(left.first(0), left.last(0), bytes);
            while (!tryDelivering(unmerged.virtualHost(), read.items())) {
                Thread.sleep(RETRY_MILLIS);
            }
            if (!read.items().isEmpty() || read.withheldBytes() == 0) {
                log.commit(new Batch().remove(left.first(0), read.through()));
                left.remove(0, read.through());
            }
            bytes = Math.max(STEP_BYTES, read.withheldBytes());
        }
        LOG.warn(
                "A fork had confirmed {} messages for a queue that was deleted. They are in queue '{}' of vhost '{}', unless that was deleted too",
                unmerged.keys().size(),
                QUEUE,
                LogText.printable(unmerged.virtualHost()));
    }

    private boolean tryDelivering(String hostName, List<StoredItem> items) throws InterruptedException {
        VirtualHost host = catalog.findHost(hostName).orElse(null);
        QueueType type = catalog.plugins().queueTypes().find(QueueType.DEFAULT);
        if (host == null || type == null) {
            return host == null;
        }
        try {
            catalog.change(() -> declaration(host)).get();
            HostedQueue queue = host.queue(QUEUE);
            List<CompletableFuture<Outcome>> outcomes = items.stream()
                    .map(item -> publish(queue, type.messageIn(item).asRepeat()))
                    .toList();
            CompletableFuture.allOf(outcomes.toArray(CompletableFuture[]::new)).get();
            return outcomes.stream().allMatch(outcome -> outcome.join() == Outcome.ACCEPTED) && !queue.isGone();
        } catch (ExecutionException | BrokerException e) {
            LOG.debug("The queue {} cannot be declared yet", QUEUE, e);
            return false;
        }
    }

    private static List<Change> declaration(VirtualHost host) {
        if (host.isDeleted() || host.findQueue(QUEUE) != null) {
            return List.of();
        }
        QueueDefinition definition = new QueueDefinition(QUEUE, true, false, false, FieldTable.EMPTY);
        return List.of(new Change.AddQueue(
                host.name(),
                new QueueSpec(UUID.randomUUID(), definition, QueueType.DEFAULT, null, Placement.UNDECIDED)));
    }

    private static CompletableFuture<Outcome> publish(HostedQueue queue, Message message) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        queue.shard()
                .execute(() -> queue.publish(message, (shard, first, last, result) -> outcome.complete(result), 0));
        return outcome;
    }
}
