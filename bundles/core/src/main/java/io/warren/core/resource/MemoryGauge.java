package io.warren.core.resource;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** Reads the JVM's memory. The young generation is left out: most of it is garbage, and the collector empties it unasked. */
final class MemoryGauge {
    private static final double USABLE_HEAP = 0.85;

    private final List<MemoryPoolMXBean> tenured = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();
    private final List<BufferPoolMXBean> buffers = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class);

    long heap() {
        return tenured.stream().mapToLong(pool -> pool.getUsage().getUsed()).sum();
    }

    /** How far {@link #heap()} may go before the JVM is at risk. */
    long heapLimit() {
        return (long) (USABLE_HEAP
                * tenured.stream().mapToLong(pool -> pool.getUsage().getMax()).sum());
    }

    long offHeap() {
        return ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed()
                + buffers.stream().mapToLong(BufferPoolMXBean::getMemoryUsed).sum();
    }
}
