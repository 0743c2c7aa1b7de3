package io.warren.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/** Uses one log at random, and knows every state that a crash may leave it in. */
final class SimulatedQueue implements LogListener {
    private static final int LANES = 3;

    final UUID id;

    private final Random random;
    private final long[] nextSequence = new long[LANES];
    private final List<Long> skippedKeys = new ArrayList<>();

    /** By batch index: the last state known to be committed, and those after it. */
    private final NavigableMap<Long, LogModel> possible = new TreeMap<>(Map.of(0L, LogModel.EMPTY));

    private ReplicatedLog log;
    private boolean deleted;
    private boolean leading;
    private Consumer<Throwable> onFailure;

    SimulatedQueue(Random random) {
        this.random = random;
        id = new UUID(random.nextLong(), random.nextLong());
    }

    boolean isDeleted() {
        return deleted;
    }

    Collection<LogModel> possibleStates() {
        return possible.values();
    }

    /** Goes on from what a recovery showed, which no later crash may take back or add to. */
    void resume(LogProvider provider, LogModel recovered, Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        possible.clear();
        possible.put(0L, recovered);
        leading = false;
        log = provider.open(id, Runnable::run, this);
        if (deleted) {
            delete(provider);
        }
    }

    void delete(LogProvider provider) {
        deleted = true;
        possible.put(Long.MAX_VALUE, LogModel.EMPTY);
        log.close();
        provider.delete(id);
    }

    void append() {
        if (!leading) {
            return;
        }
        Batch batch = new Batch();
        Map<Long, ByteBuffer> added = new HashMap<>();
        for (int left = random.nextInt(5); left > 0; left--) {
            long key = nextKey();
            byte[] payload = Owner.payload(key, random.nextInt(random.nextInt(25) == 0 ? 900 : 40));
            batch.add(Item.of(key, payload));
            added.put(key, ByteBuffer.wrap(payload));
        }
        chooseRemovals(batch);
        for (int left = random.nextInt(3); left > 0; left--) {
            batch.set(new Note(
                    (byte) random.nextInt(2), random.nextInt(2), Owner.payload(random.nextInt(), random.nextInt(6))));
        }
        LogModel next = latest().after(added, batch);
        possible.put(log.append(batch), next);
    }

    /** Mostly consecutive within a lane, with some holes, of which some are filled later. */
    private long nextKey() {
        if (!skippedKeys.isEmpty() && random.nextInt(12) == 0) {
            return skippedKeys.remove(random.nextInt(skippedKeys.size()));
        }
        int lane = random.nextInt(4) == 0 ? random.nextInt(LANES) : 0;
        if (random.nextInt(8) == 0) {
            skippedKeys.add((long) lane << 48 | nextSequence[lane]++);
        }
        return (long) lane << 48 | nextSequence[lane]++;
    }

    /** Most items go soon. Every seventh key straggles until a wide removal takes it. */
    private void chooseRemovals(Batch batch) {
        if (random.nextInt(60) == 0) {
            batch.remove(random.nextInt(40), random.nextBoolean() ? 60 : Long.MAX_VALUE - 1);
        } else if (random.nextInt(3) == 0) {
            latest().items().keySet().stream()
                    .filter(key -> key % 7 != 3 && random.nextInt(5) > 0)
                    .forEach(key -> batch.remove(key, key));
        }
    }

    void read() {
        LogModel state = latest();
        long first = random.nextInt(3) == 0 ? random.nextInt(40) : 0;
        long last = random.nextBoolean() ? first + random.nextInt(40) : Long.MAX_VALUE;
        int maxBytes = random.nextInt(300);
        log.read(
                first,
                last,
                maxBytes,
                result -> check(() -> {
                    List<StoredItem> expected = new ArrayList<>();
                    state.items()
                            .subMap(first, true, result.through(), true)
                            .forEach((key, payload) -> expected.add(new StoredItem(key, payload)));
                    assertThat(result.items()).isEqualTo(expected);
                    int bytes = expected.stream()
                            .mapToInt(item -> item.payload().remaining())
                            .sum();
                    assertThat(result.through() == last || (bytes >= maxBytes && !expected.isEmpty()))
                            .as("the read was cut short only when full")
                            .isTrue();
                }));
    }

    private void check(Runnable assertion) {
        try {
            assertion.run();
        } catch (AssertionError e) {
            onFailure.accept(e);
        }
    }

    private LogModel latest() {
        return possible.lastEntry().getValue();
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        leading = true;
    }

    @Override
    public void deposed(long epoch) {
        onFailure.accept(new AssertionError("deposed"));
    }

    @Override
    public void committed(long index) {
        possible.headMap(index).clear();
    }

    @Override
    public void failed(StorageException cause) {
        onFailure.accept(cause);
    }
}
