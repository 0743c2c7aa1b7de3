package io.warren.spi.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.TreeSet;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyRangesTest {
    @Property(seed = "1", tries = 200)
    void holdsWhatASetWouldInTheFewestRanges(@ForAll long seed, @ForAll boolean atTheTop) {
        Random random = new Random(seed);
        long base = atTheTop ? Long.MAX_VALUE - 107 : 0;
        KeyRanges ranges = new KeyRanges();
        TreeSet<Long> model = new TreeSet<>();
        for (int step = 0; step < 100; step++) {
            long first = base + random.nextInt(100);
            long last = first + random.nextInt(8);
            if (random.nextBoolean()) {
                ranges.add(first, last);
                LongStream.rangeClosed(first, last).forEach(model::add);
            } else {
                ranges.remove(first, last);
                model.subSet(first, true, last, true).clear();
            }
            long probe = base + random.nextInt(107);
            assertThat(ranges.toArray()).isEqualTo(boundsOf(model));
            assertThat(ranges.size()).isEqualTo(model.size());
            assertThat(ranges.contains(probe)).isEqualTo(model.contains(probe));
        }
    }

    private static long[] boundsOf(TreeSet<Long> keys) {
        return keys.stream()
                .flatMapToLong(key -> LongStream.of(key - 1, key + 1)
                        .filter(neighbour -> !keys.contains(neighbour))
                        .map(absent -> key))
                .toArray();
    }
}
