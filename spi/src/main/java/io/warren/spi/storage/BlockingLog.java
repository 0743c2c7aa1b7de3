package io.warren.spi.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A local log for a caller that may wait, such as one that keeps a node's own records. One thread at a time uses it. A failure is a
 * {@link StorageException}, and every later call fails too.
 */
public final class BlockingLog implements AutoCloseable {
    /** The ids of the node's own logs. Random ids have other version bits, so no queue's can equal one. */
    public static final UUID DEFINITIONS = new UUID(0, 1);

    public static final UUID IDENTITY = new UUID(0, 2);
    public static final UUID MEMBERSHIP = new UUID(0, 3);
    public static final UUID SINGLETONS = new UUID(0, 4);

    private final BlockingQueue<Runnable> callbacks = new LinkedBlockingQueue<>();
    private final ReplicatedLog log;
    private @Nullable StorageException failure;
    private long committedIndex;

    public BlockingLog(LogProvider local, UUID id) {
        this.log = local.open(id, callbacks::add, new Listener());
    }

    public static boolean isNodesOwn(UUID id) {
        return id.getMostSignificantBits() == 0;
    }

    public Manifest manifest() {
        return ask(log::snapshot);
    }

    /** Every live item, in order of key. */
    public List<StoredItem> readAll() {
        long last = Long.MAX_VALUE - 1;
        ReadResult result = read(0, last, Integer.MAX_VALUE);
        if (result.through() != last) {
            throw new StorageException("a log is too large to read at once");
        }
        return result.items();
    }

    /** As {@link ReplicatedLog#read}. */
    public ReadResult read(long first, long last, int maxBytes) {
        return ask(answer -> log.read(first, last, maxBytes, answer));
    }

    /** Returns once the batch is on disk. */
    public void commit(Batch batch) {
        long index = log.append(batch);
        await(() -> committedIndex >= index);
    }

    @Override
    public void close() {
        log.close();
    }

    private <T> T ask(Consumer<Consumer<T>> question) {
        List<T> answers = new ArrayList<>(1);
        question.accept(answers::add);
        await(() -> !answers.isEmpty());
        return Objects.requireNonNull(answers.get(0));
    }

    private void await(BooleanSupplier condition) {
        try {
            while (failure == null && !condition.getAsBoolean()) {
                callbacks.take().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            failure = new StorageException("interrupted while waiting for a log", e);
        }
        if (failure != null) {
            throw failure;
        }
    }

    private final class Listener implements LogListener {
        @Override
        public void leading(long epoch, Manifest manifest) {
            // A local log always leads.
        }

        @Override
        public void committed(long index) {
            committedIndex = index;
        }

        @Override
        public void deposed(long epoch) {
            failure = new StorageException("this node no longer leads a log of its own");
        }

        @Override
        public void failed(StorageException cause) {
            failure = cause;
        }
    }
}
