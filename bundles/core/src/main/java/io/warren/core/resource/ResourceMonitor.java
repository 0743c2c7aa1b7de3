package io.warren.core.resource;

import java.io.IOException;
import java.nio.file.FileStore;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches memory and disk, and raises and clears the alarms. */
public final class ResourceMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ResourceMonitor.class);
    private static final long SHORTEST_PAUSE_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 500;

    /** Faster than the journal can write, so that the next look comes before the limit can be passed. */
    private static final long FILL_BYTES_PER_MILLI = 4_000_000;

    private static final long COLLECTION_GAP_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Alarms alarms;
    private final FileStore disk;

    private final MemoryGauge memory = new MemoryGauge();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "warren-resources"));
    private volatile long diskFreeLimit;
    private volatile long memoryLimit;
    private volatile long diskFree;
    private long lastCollection = System.nanoTime() - COLLECTION_GAP_NANOS;

    public ResourceMonitor(Alarms alarms, FileStore disk, long diskFreeLimit, long memoryLimit) {
        this.alarms = alarms;
        this.disk = disk;
        this.diskFreeLimit = diskFreeLimit;
        this.memoryLimit = memoryLimit;
    }

    /** Takes the first look before it returns, so that no client gets in ahead of an alarm. */
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the thread.
    public void watch() {
        checkMemory();
        long pause = checkDisk() / FILL_BYTES_PER_MILLI;
        thread.schedule(
                this::watch,
                Math.max(SHORTEST_PAUSE_MILLIS, Math.min(pause, LONGEST_PAUSE_MILLIS)),
                TimeUnit.MILLISECONDS);
    }

    public long memoryUsed() {
        return memory.heap() + memory.offHeap();
    }

    public long memoryLimit() {
        return memoryLimit;
    }

    public long diskFree() {
        return diskFree;
    }

    public long diskFreeLimit() {
        return diskFreeLimit;
    }

    /** The alarm follows before this returns. */
    public synchronized void setMemoryLimit(long bytes) {
        memoryLimit = bytes;
        lastCollection = System.nanoTime() - COLLECTION_GAP_NANOS;
        checkMemory();
    }

    /** The alarm follows before this returns. */
    public void setDiskFreeLimit(long bytes) {
        diskFreeLimit = bytes;
        checkDisk();
    }

    /** Gives the distance between the free space and its limit. */
    private synchronized long checkDisk() {
        try {
            long free = disk.getUsableSpace();
            diskFree = free;
            alarms.set(
                    Alarms.Resource.DISK,
                    free < diskFreeLimit,
                    () -> free + " bytes are free, and the limit is " + diskFreeLimit);
            return Math.abs(free - diskFreeLimit);
        } catch (IOException e) {
            LOG.warn("Cannot read the free space of {}: {}", disk, e.toString());
            return Long.MAX_VALUE;
        }
    }

    private synchronized void checkMemory() {
        if (isMemoryLow()) {
            // Only a collection tells live data from garbage, and a node whose publishers are blocked may never need
            // one.
            if (System.nanoTime() - lastCollection < COLLECTION_GAP_NANOS) {
                return;
            }
            System.gc();
            lastCollection = System.nanoTime();
        }
        alarms.set(
                Alarms.Resource.MEMORY,
                isMemoryLow(),
                () -> "the heap holds " + memory.heap() + " of at most " + memory.heapLimit() + " bytes, "
                        + memory.offHeap() + " more are outside it, and the high watermark is " + memoryLimit);
    }

    private boolean isMemoryLow() {
        long heap = memory.heap();
        return heap >= memory.heapLimit() || heap + memory.offHeap() >= memoryLimit;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
