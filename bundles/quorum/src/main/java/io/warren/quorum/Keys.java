package io.warren.quorum;

import io.warren.spi.storage.KeyRanges;

/** Set operations on {@link KeyRanges}. */
final class Keys {
    static final long NONE = -1;
    static final long HIGHEST = Long.MAX_VALUE - 1;

    interface RangeAction {
        void accept(long first, long last);
    }

    private Keys() {}

    /** The lowest key at or above {@code key}, or {@link #NONE}. */
    static long ceiling(KeyRanges keys, long key) {
        int range = keys.firstRangeReaching(key);
        return range == keys.rangeCount() ? NONE : Math.max(key, keys.first(range));
    }

    static void forEach(KeyRanges keys, RangeAction action) {
        forEachWithin(keys, 0, HIGHEST, action);
    }

    static void forEachWithin(KeyRanges keys, long first, long last, RangeAction action) {
        for (int range = keys.firstRangeReaching(first);
                range < keys.rangeCount() && keys.first(range) <= last;
                range++) {
            action.accept(Math.max(first, keys.first(range)), Math.min(last, keys.last(range)));
        }
    }

    /** It is quickest with the smaller set first. */
    static KeyRanges common(KeyRanges few, KeyRanges many) {
        KeyRanges both = new KeyRanges();
        forEach(few, (first, last) -> forEachWithin(many, first, last, both::add));
        return both;
    }

    static KeyRanges copy(KeyRanges keys) {
        KeyRanges copy = new KeyRanges();
        forEach(keys, copy::add);
        return copy;
    }
}
