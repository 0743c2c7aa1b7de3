package io.warren.spi.storage;

import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A set of numbers from 0 to {@code Long.MAX_VALUE - 1}, held as sorted, inclusive ranges that neither overlap nor touch. It is
 * quickest when numbers are added at the end and removed from the start. Not thread-safe.
 */
public final class KeyRanges {
    public static final long HIGHEST = Long.MAX_VALUE - 1;
    public static final long NONE = -1;

    /** The first and last number of each range, in turn. */
    private long[] bounds = new long[2];

    /** Where in {@code bounds} the first range is. */
    private int start;

    private int ranges;

    /** The set whose {@link #toArray()} this is. */
    public static KeyRanges of(long... bounds) {
        KeyRanges keys = new KeyRanges();
        for (int i = 0; i < bounds.length; i += 2) {
            keys.add(bounds[i], bounds[i + 1]);
        }
        return keys;
    }

    /** What to do with a range. */
    public interface RangeAction {
        void accept(long first, long last);
    }

    public boolean isEmpty() {
        return ranges == 0;
    }

    public int rangeCount() {
        return ranges;
    }

    public long first(int range) {
        return bounds[start + 2 * Objects.checkIndex(range, ranges)];
    }

    public long last(int range) {
        return bounds[start + 2 * Objects.checkIndex(range, ranges) + 1];
    }

    /** How many numbers the set holds. */
    public long size() {
        long size = 0;
        for (int range = 0; range < ranges; range++) {
            size += last(range) - first(range) + 1;
        }
        return size;
    }

    public boolean contains(long key) {
        int range = firstRangeReaching(key);
        return range < ranges && first(range) <= key;
    }

    public void add(long key) {
        add(key, key);
    }

    public void add(long first, long last) {
        checkRange(first, last);
        if (ranges > 0 && bounds[start + 2 * ranges - 1] == first - 1) {
            bounds[start + 2 * ranges - 1] = last;
            return;
        }
        int from = firstRangeReaching(first - 1);
        int to = firstRangeAbove(from, last + 1);
        long mergedFirst = from < to ? Math.min(first, first(from)) : first;
        long mergedLast = from < to ? Math.max(last, last(to - 1)) : last;
        resize(from, to, 1);
        set(from, mergedFirst, mergedLast);
    }

    public void remove(long first, long last) {
        checkRange(first, last);
        int from = firstRangeReaching(first);
        int to = firstRangeAbove(from, last);
        if (from == to) {
            return;
        }
        long lowest = first(from);
        long highest = last(to - 1);
        int below = lowest < first ? 1 : 0;
        int above = highest > last ? 1 : 0;
        resize(from, to, below + above);
        if (below == 1) {
            set(from, lowest, first - 1);
        }
        if (above == 1) {
            set(from + below, last + 1, highest);
        }
    }

    public void addAll(KeyRanges others) {
        others.forEach(this::add);
    }

    public void removeAll(KeyRanges others) {
        others.forEach(this::remove);
    }

    /** The lowest number at or above {@code key}, or {@link #NONE}. */
    public long ceiling(long key) {
        int range = firstRangeReaching(key);
        return range == ranges ? NONE : Math.max(key, first(range));
    }

    public void forEach(RangeAction action) {
        forEachWithin(0, HIGHEST, action);
    }

    public void forEachWithin(long first, long last, RangeAction action) {
        for (int range = firstRangeReaching(first); range < ranges && first(range) <= last; range++) {
            action.accept(Math.max(first, first(range)), Math.min(last, last(range)));
        }
    }

    public KeyRanges copy() {
        return within(0, HIGHEST);
    }

    /** A new set of the numbers from {@code first} to {@code last}. */
    public KeyRanges within(long first, long last) {
        KeyRanges part = new KeyRanges();
        forEachWithin(first, last, part::add);
        return part;
    }

    /** A new set of the numbers that are in both. It is quickest if this set is the smaller. */
    public KeyRanges common(KeyRanges others) {
        KeyRanges both = new KeyRanges();
        forEach((first, last) -> others.forEachWithin(first, last, both::add));
        return both;
    }

    /** A new set of the numbers that are not among the others. */
    public KeyRanges without(KeyRanges others) {
        KeyRanges gaps = new KeyRanges();
        gaps.add(0, HIGHEST);
        gaps.removeAll(others);
        return common(gaps);
    }

    /** The first and last number of each range, in turn. */
    public long[] toArray() {
        return Arrays.copyOfRange(bounds, start, start + 2 * ranges);
    }

    private static void checkRange(long first, long last) {
        if (first < 0 || last < first || last == Long.MAX_VALUE) {
            throw new IllegalArgumentException("not a range of keys: " + first + ".." + last);
        }
    }

    /** The first range that ends at or above {@code key}, or {@link #rangeCount()} if none does. */
    public int firstRangeReaching(long key) {
        int low = 0;
        int high = ranges;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (bounds[start + 2 * middle + 1] < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int firstRangeAbove(int from, long key) {
        int range = from;
        while (range < ranges && bounds[start + 2 * range] <= key) {
            range++;
        }
        return range;
    }

    /** Puts room for {@code count} ranges where those from {@code from} to just before {@code to} are. */
    private void resize(int from, int to, int count) {
        int resized = ranges - (to - from) + count;
        if (resized == ranges) {
            return;
        }
        if (from == 0 && resized < ranges) {
            start += 2 * (ranges - resized);
        } else {
            if (start + 2 * resized > bounds.length) {
                bounds = Arrays.copyOfRange(bounds, start, start + 4 * resized);
                start = 0;
            }
            System.arraycopy(bounds, start + 2 * to, bounds, start + 2 * (from + count), 2 * (ranges - to));
        }
        ranges = resized;
    }

    private void set(int range, long first, long last) {
        bounds[start + 2 * range] = first;
        bounds[start + 2 * range + 1] = last;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyRanges that && Arrays.equals(toArray(), that.toArray());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(toArray());
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (int range = 0; range < ranges; range++) {
            text.add(first(range) + ".." + last(range));
        }
        return text.toString();
    }
}
