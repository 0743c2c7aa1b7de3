package io.warren.spi.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyRangesTest {
    private static final int SPAN = 40;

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

    @Property(seed = "1", tries = 200)
    void combinesAsSetsWould(@ForAll long seed, @ForAll boolean atTheTop) {
        Random random = new Random(seed);
        TreeSet<Long> one = someKeys(random, atTheTop);
        TreeSet<Long> other = someKeys(random, atTheTop);
        KeyRanges ranges = rangesOf(one);
        KeyRanges others = rangesOf(other);
        KeyRanges joined = ranges.copy();
        joined.addAll(others);
        KeyRanges reduced = ranges.copy();
        reduced.removeAll(others);

        assertHolds(joined, Stream.concat(one.stream(), other.stream()));
        assertHolds(reduced, one.stream().filter(key -> !other.contains(key)));
        assertHolds(ranges.without(others), one.stream().filter(key -> !other.contains(key)));
        assertHolds(ranges.common(others), one.stream().filter(other::contains));
        assertHolds(ranges, one.stream());
        assertHolds(others, other.stream());
    }

    @Property(seed = "1", tries = 200)
    void looksUpAsASetWould(@ForAll long seed, @ForAll boolean atTheTop) {
        Random random = new Random(seed);
        TreeSet<Long> model = someKeys(random, atTheTop);
        KeyRanges ranges = rangesOf(model);
        for (int offset = 0; offset < SPAN; offset++) {
            long first = baseOf(atTheTop) + offset;
            long last = first + random.nextInt(SPAN - offset);

            assertThat(ranges.ceiling(first))
                    .isEqualTo(Objects.requireNonNullElse(model.ceiling(first), KeyRanges.NONE));
            assertHolds(ranges.within(first, last), model.subSet(first, true, last, true).stream());
        }
    }

    private static long baseOf(boolean atTheTop) {
        return atTheTop ? KeyRanges.HIGHEST - SPAN + 1 : 0;
    }

    /** From none of a span of keys to all of it. */
    private static TreeSet<Long> someKeys(Random random, boolean atTheTop) {
        int quarters = random.nextInt(5);
        return LongStream.range(0, SPAN)
                .filter(offset -> random.nextInt(4) < quarters)
                .mapToObj(offset -> baseOf(atTheTop) + offset)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static KeyRanges rangesOf(TreeSet<Long> keys) {
        KeyRanges ranges = new KeyRanges();
        keys.forEach(ranges::add);
        return ranges;
    }

    private static void assertHolds(KeyRanges ranges, Stream<Long> keys) {
        assertThat(ranges.toArray()).isEqualTo(boundsOf(keys.collect(Collectors.toCollection(TreeSet::new))));
    }

    private static long[] boundsOf(TreeSet<Long> keys) {
        return keys.stream()
                .flatMapToLong(key -> LongStream.of(key - 1, key + 1)
                        .filter(neighbour -> !keys.contains(neighbour))
                        .map(absent -> key))
                .toArray();
    }
}
