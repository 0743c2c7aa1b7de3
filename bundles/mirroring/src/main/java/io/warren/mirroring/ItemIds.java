package io.warren.mirroring;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.KeyRanges;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * A set of items, each named by its key and the epoch that added it. A key alone will not do: after a failover the next master
 * gives out again the keys that it never heard of.
 */
final class ItemIds {
    /** The epochs of which the set has every item. */
    private final KeyRanges whole = new KeyRanges();

    private final NavigableMap<Long, KeyRanges> partial = new TreeMap<>();

    static ItemIds read(Decoder in) {
        ItemIds ids = new ItemIds();
        ids.whole.addAll(in.getKeys());
        for (int left = in.getInt(); left > 0; left--) {
            ids.add(in.getLong(), in.getKeys());
        }
        return ids;
    }

    void writeTo(Encoder out) {
        out.putKeys(whole)
                .putList(
                        partial.entrySet(),
                        (to, part) -> to.putLong(part.getKey()).putKeys(part.getValue()));
    }

    void add(long epoch, KeyRanges keys) {
        if (!keys.isEmpty() && !whole.contains(epoch)) {
            partial.computeIfAbsent(epoch, unused -> new KeyRanges()).addAll(keys);
        }
    }

    /** Adds every item of some epochs. */
    void addEpochs(long first, long last) {
        whole.add(first, last);
        partial.subMap(first, true, last, true).clear();
    }

    void addAll(ItemIds others) {
        others.whole.forEach(this::addEpochs);
        others.partial.forEach(this::add);
    }

    ItemIds copy() {
        ItemIds copy = new ItemIds();
        copy.addAll(this);
        return copy;
    }

    /** {@code others} has no whole epoch. */
    void removeAll(ItemIds others) {
        others.partial.forEach((epoch, keys) -> {
            KeyRanges rest = keysOf(epoch).without(keys);
            whole.remove(epoch, epoch);
            partial.remove(epoch);
            add(epoch, rest);
        });
    }

    /** For a set without a whole epoch, as are the methods below. */
    ItemIds common(ItemIds others) {
        return map((epoch, keys) -> keys.common(others.keysOf(epoch)));
    }

    ItemIds without(ItemIds others) {
        return map((epoch, keys) -> keys.without(others.keysOf(epoch)));
    }

    /** Those that have one of these keys. */
    ItemIds under(KeyRanges wanted) {
        return map((epoch, keys) -> wanted.common(keys));
    }

    KeyRanges keys() {
        return keysFrom(0);
    }

    /** The keys of an epoch and of those above it. */
    KeyRanges keysFrom(long epoch) {
        KeyRanges all = new KeyRanges();
        partial.tailMap(epoch).values().forEach(all::addAll);
        return all;
    }

    private ItemIds map(BiFunction<Long, KeyRanges, KeyRanges> change) {
        ItemIds result = new ItemIds();
        partial.forEach((epoch, keys) -> result.add(epoch, change.apply(epoch, keys)));
        return result;
    }

    private KeyRanges keysOf(long epoch) {
        KeyRanges keys = new KeyRanges();
        if (whole.contains(epoch)) {
            keys.add(0, KeyRanges.HIGHEST);
        }
        return partial.getOrDefault(epoch, keys);
    }
}
