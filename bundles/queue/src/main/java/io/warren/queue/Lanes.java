package io.warren.queue;

import io.warren.spi.queue.MemoryBudget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A queue's lanes, highest priority first. Each is made when it is first needed. */
final class Lanes {
    private final LogWriter log;
    private final MemoryBudget memory;
    private Lane[] lanes = new Lane[0];

    Lanes(LogWriter log, MemoryBudget memory) {
        this.log = log;
        this.memory = memory;
    }

    /** The lanes themselves, which the caller must not change. */
    Lane[] all() {
        return lanes;
    }

    Lane of(int priority) {
        for (Lane lane : lanes) {
            if (lane.priority() == priority) {
                return lane;
            }
        }
        Lane added = new Lane(priority, log, memory);
        lanes = Stream.concat(Arrays.stream(lanes), Stream.of(added))
                .sorted(Comparator.comparingInt(Lane::priority).reversed())
                .toArray(Lane[]::new);
        return added;
    }

    /** The highest lane that has a ready message. */
    @Nullable
    Lane first() {
        for (Lane lane : lanes) {
            if (lane.ready().count() > 0) {
                return lane;
            }
        }
        return null;
    }

    long readyCount() {
        long count = 0;
        for (Lane lane : lanes) {
            count += lane.ready().count();
        }
        return count;
    }

    long readyBytes() {
        long bytes = 0;
        for (Lane lane : lanes) {
            bytes += lane.ready().bytes();
        }
        return bytes;
    }
}
