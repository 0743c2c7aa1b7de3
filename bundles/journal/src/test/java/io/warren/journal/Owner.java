package io.warren.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Uses a log as a queue would, but waits for answers. A failure of the log is thrown. */
final class Owner implements LogListener {
    final ReplicatedLog log;
    final List<Long> commits = new ArrayList<>();
    Manifest manifest;
    StorageException failure;

    private final BlockingQueue<Runnable> callbacks = new LinkedBlockingQueue<>();
    private final Consumer<BooleanSupplier> waitUntil;

    Owner(LogProvider provider, UUID id, Consumer<BooleanSupplier> waitUntil) {
        this.waitUntil = waitUntil;
        log = provider.open(id, callbacks::add, this);
        awaitAnswer(() -> manifest != null);
    }

    /** For a journal with real threads. The test's timeout ends the wait. */
    Owner(LogProvider provider, UUID id) {
        this(provider, id, done -> {
            while (!done.getAsBoolean()) {
                LockSupport.parkNanos(50_000);
                assertThat(Thread.currentThread().isInterrupted()).isFalse();
            }
        });
    }

    /** Bytes that depend on the key. */
    static byte[] payload(long key, int size) {
        byte[] bytes = new byte[size];
        new Random(key).nextBytes(bytes);
        return bytes;
    }

    static Batch items(long first, int count, int size) {
        Batch batch = new Batch();
        LongStream.range(first, first + count).forEach(key -> batch.add(Item.of(key, payload(key, size))));
        return batch;
    }

    void commit(Batch batch) {
        awaitCommit(log.append(batch));
    }

    void awaitCommit(long index) {
        awaitAnswer(() -> !commits.isEmpty() && commits.get(commits.size() - 1) >= index);
    }

    ReadResult read(long first, long last, int maxBytes) {
        List<ReadResult> result = new ArrayList<>();
        log.read(first, last, maxBytes, result::add);
        awaitAnswer(() -> !result.isEmpty());
        return result.get(0);
    }

    /** Every live item, fetched in several reads. */
    NavigableMap<Long, ByteBuffer> readAll(int maxBytes) {
        NavigableMap<Long, ByteBuffer> items = new TreeMap<>();
        int withheld = 0;
        for (long through = -1; through < Long.MAX_VALUE; ) {
            ReadResult result = read(through + 1, Long.MAX_VALUE, Math.max(maxBytes, withheld));
            withheld = result.withheldBytes();
            result.items().forEach(item -> items.put(item.key(), item.payload()));
            through = result.through();
        }
        return items;
    }

    /** Checks that the log holds just these keys, each with its {@link #payload}. */
    void assertHolds(LongStream keys, int size) {
        Map<Long, ByteBuffer> expected = new TreeMap<>();
        keys.forEach(key -> expected.put(key, ByteBuffer.wrap(payload(key, size))));
        assertThat(readAll(50 * size)).isEqualTo(expected);
    }

    void runCallbacks() {
        for (Runnable callback = callbacks.poll(); callback != null; callback = callbacks.poll()) {
            callback.run();
        }
    }

    void awaitAnswer(BooleanSupplier answered) {
        waitUntil.accept(() -> {
            runCallbacks();
            return failure != null || answered.getAsBoolean();
        });
        if (!answered.getAsBoolean()) {
            throw failure;
        }
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        if (epoch != 1) {
            throw new AssertionError("epoch " + epoch);
        }
        this.manifest = manifest;
    }

    @Override
    public void deposed(long epoch) {
        throw new AssertionError("a local log is never deposed");
    }

    @Override
    public void committed(long index) {
        commits.add(index);
    }

    @Override
    public void failed(StorageException cause) {
        failure = cause;
    }
}
