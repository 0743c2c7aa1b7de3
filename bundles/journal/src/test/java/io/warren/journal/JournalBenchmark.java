package io.warren.journal;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;

/**
 * Measures the journal alone, with items of 1,000 bytes. After the folder come:
 *
 * <ul>
 *   <li>{@code steady ITEMS BATCH}: one batch at a time, each of which removes the one before
 *   <li>{@code fill ITEMS BATCH}: builds a backlog, and halts without closing, as if killed
 *   <li>{@code drain}: restarts on that backlog, and reads and removes it
 * </ul>
 */
final class JournalBenchmark implements LogListener {
    private static final UUID LOG = new UUID(0, 1);
    private static final byte[] PAYLOAD = Owner.payload(0, 1000);
    private static final byte[] NOTE = new byte[40];
    private static final int FILL_WINDOW_ITEMS = 4000;

    private final BlockingQueue<Runnable> callbacks = new LinkedBlockingQueue<>();
    private final ReplicatedLog log;
    private Manifest manifest;
    private long committed;
    private long nextKey;

    private JournalBenchmark(Journal journal) throws InterruptedException {
        log = journal.open(LOG, callbacks::add, this);
        runUntil(() -> manifest != null);
    }

    public static void main(String[] args) throws InterruptedException {
        long start = System.nanoTime();
        try (Journal journal = new Journal(Path.of(args[0]))) {
            JournalBenchmark benchmark = new JournalBenchmark(journal);
            long opened = System.nanoTime();
            System.gc();
            long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            System.out.printf(
                    "opened %,d items in %d ms, %.1f MB of heap%n",
                    benchmark.manifest.live().size(), (opened - start) / 1_000_000, heap / 1e6);
            benchmark.run(args);
        }
    }

    private void run(String[] args) throws InterruptedException {
        switch (args[1]) {
            case "steady" -> {
                measure("warm-up", () -> publish(Long.parseLong(args[2]) / 2, Integer.parseInt(args[3]), true));
                measure("steady", () -> publish(Long.parseLong(args[2]), Integer.parseInt(args[3]), true));
            }
            case "fill" -> {
                measure("fill", () -> publish(Long.parseLong(args[2]), Integer.parseInt(args[3]), false));
                Runtime.getRuntime().halt(0);
            }
            case "drain" -> measure("drain", this::drain);
            default -> throw new IllegalArgumentException("unknown workload " + args[1]);
        }
    }

    private interface Workload {
        /** Returns the number of items handled. */
        long run() throws InterruptedException;
    }

    private static void measure(String name, Workload workload) throws InterruptedException {
        long start = System.nanoTime();
        long cpuAtStart = journalCpuNanos();
        long items = workload.run();
        System.out.printf(
                "%s: %,.0f items/s, %.2f us of journal CPU per item%n",
                name, items * 1e9 / (System.nanoTime() - start), (journalCpuNanos() - cpuAtStart) / 1e3 / items);
    }

    private static long journalCpuNanos() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("warren-journal"))
                .mapToLong(thread -> threads.getThreadCpuTime(thread.getId()))
                .sum();
    }

    private long publish(long items, int batchSize, boolean removing) throws InterruptedException {
        int window = removing ? 0 : FILL_WINDOW_ITEMS / batchSize;
        for (long end = nextKey + items; nextKey < end; ) {
            Batch batch = new Batch().set(new Note((byte) 0, 0, NOTE)).set(new Note((byte) 1, 0, NOTE));
            if (removing && nextKey > 0) {
                batch.remove(0, nextKey - 1);
            }
            for (int left = batchSize; left > 0; left--) {
                batch.add(Item.of(nextKey++, PAYLOAD));
            }
            long index = log.append(batch);
            long awaited = nextKey < end ? index - window : index;
            runUntil(() -> committed >= awaited);
        }
        return items;
    }

    private long drain() throws InterruptedException {
        long items = 0;
        List<ReadResult> results = new ArrayList<>();
        for (long through = -1; through < Long.MAX_VALUE - 1; ) {
            log.read(through + 1, Long.MAX_VALUE - 1, 1 << 20, results::add);
            if (through >= 0) {
                log.append(new Batch().remove(0, through));
            }
            runUntil(() -> !results.isEmpty());
            ReadResult result = results.remove(0);
            items += result.items().size();
            through = result.through();
        }
        log.append(new Batch().remove(0, Long.MAX_VALUE - 1));
        if (items != manifest.live().size()) {
            throw new IllegalStateException("read " + items + " items of " + manifest.live());
        }
        return items;
    }

    private void runUntil(BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            callbacks.take().run();
        }
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        this.manifest = manifest;
    }

    @Override
    public void deposed(long epoch) {
        throw new IllegalStateException("a local log is never deposed");
    }

    @Override
    public void committed(long index) {
        committed = index;
    }

    @Override
    public void failed(StorageException cause) {
        throw cause;
    }
}
