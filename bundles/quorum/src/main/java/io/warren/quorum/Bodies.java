package io.warren.quorum;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The bodies that a replica holds, each known by its owner's key and the term of the entry that added it.
 *
 * <p>The local log never takes a key twice, but the keys of a truncated entry return. So bodies lie in numbered <i>spaces</i>, each for
 * one term and one block of 2^32 keys, and each filled in rising order. A body's local key is the space's number followed by the low
 * half of its key. Only a new space costs a note: the local log's own live keys say which bodies are there.
 */
final class Bodies {
    static final int ANY_TERM = -1;

    private static final int BLOCK_BITS = 32;
    private static final long OFFSET_MASK = (1L << BLOCK_BITS) - 1;
    private static final long SEALED = Long.MAX_VALUE;

    private static final class Space {
        final long number;
        final int term;
        final long base;
        final KeyRanges held = new KeyRanges();

        /** The lowest key that it can still take. */
        long next;

        Space(long number, int term, long base, long next) {
            this.number = number;
            this.term = term;
            this.base = base;
            this.next = next;
        }

        /** What turns an owner's key into a local one. */
        long shift() {
            return (number << BLOCK_BITS) - base;
        }

        boolean isOf(int wanted) {
            return wanted == ANY_TERM || wanted == term;
        }
    }

    private record Shifted(long key, Item body) implements Item {
        @Override
        public int size() {
            return body.size();
        }

        @Override
        public void writeTo(ByteSink sink) {
            body.writeTo(sink);
        }
    }

    private final Ledger ledger;
    private final List<Space> spaces = new ArrayList<>(1);
    private long spaceCount;

    Bodies(Ledger ledger, Manifest manifest) {
        this.ledger = ledger;
        Shelf.SPACE_COUNT.forEach(manifest, (id, in) -> spaceCount = in.getLong());
        Shelf.SPACE.forEach(manifest, (number, in) -> {
            Space space = new Space(number, in.getInt(), in.getLong(), SEALED);
            long shift = space.shift();
            long start = space.base + shift;
            manifest.live()
                    .forEachWithin(
                            start, start + OFFSET_MASK, (first, last) -> space.held.add(first - shift, last - shift));
            spaces.add(space);
        });
    }

    static long endOfBlock(long key) {
        return Math.min(key | OFFSET_MASK, KeyRanges.HIGHEST);
    }

    /** Stores those of the bodies that have one of the keys and are not here yet. */
    void add(int term, KeyRanges keys, List<Item> bodies) {
        KeyRanges wanted = lacking(term, keys);
        Batch batch = ledger.urgently();
        for (Item body : bodies) {
            long key = body.key();
            if (wanted.contains(key)) {
                Space space = spaceFor(term, key);
                space.held.add(key);
                space.next = key + 1;
                batch.add(new Shifted(key + space.shift(), body));
            }
        }
    }

    private Space spaceFor(int term, long key) {
        long base = key & ~OFFSET_MASK;
        for (int index = spaces.size() - 1; index >= 0; index--) {
            Space space = spaces.get(index);
            if (space.base == base && space.term == term && space.next <= key) {
                return space;
            }
        }
        Space space = new Space(spaceCount++, term, base, key);
        spaces.add(space);
        ledger.urgently()
                .set(Shelf.SPACE.note(space.number, new Encoder().putInt(term).putLong(base)))
                .set(Shelf.SPACE_COUNT.note(0, new Encoder().putLong(spaceCount)));
        return space;
    }

    KeyRanges lacking(int term, KeyRanges keys) {
        KeyRanges lacking = keys.copy();
        for (Space space : spaces) {
            if (space.term == term) {
                lacking.removeAll(keys.common(space.held));
            }
        }
        return lacking;
    }

    /** Removes the keys that were added in a range of terms. */
    void remove(int firstTerm, int lastTerm, KeyRanges keys) {
        if (keys.isEmpty()) {
            return;
        }
        for (Space space : spaces) {
            if (firstTerm <= space.term && space.term <= lastTerm) {
                drop(space, keys.common(space.held));
            }
        }
    }

    void retainOnly(Map<Integer, KeyRanges> keysByTerm) {
        for (Space space : spaces) {
            KeyRanges others = space.held.copy();
            others.removeAll(keysByTerm.getOrDefault(space.term, new KeyRanges()));
            drop(space, others);
        }
    }

    private void drop(Space space, KeyRanges keys) {
        keys.forEach((first, last) -> {
            space.held.remove(first, last);
            ledger.eventually().remove(first + space.shift(), last + space.shift());
        });
    }

    /** Forgets the empty spaces that will not be filled again. */
    void forgetSpaces(int currentTerm) {
        for (Iterator<Space> each = spaces.iterator(); each.hasNext(); ) {
            Space space = each.next();
            if (space.held.isEmpty() && (space.term < currentTerm || space.next == SEALED)) {
                ledger.eventually().set(Shelf.SPACE.cleared(space.number));
                each.remove();
            }
        }
    }

    Map<Integer, KeyRanges> keysByTerm() {
        Map<Integer, KeyRanges> keys = new TreeMap<>();
        for (Space space : spaces) {
            keys.computeIfAbsent(space.term, term -> new KeyRanges()).addAll(space.held);
        }
        return keys;
    }

    /** The lowest key of the term at or above {@code key}, or {@link Keys#NONE}. */
    long ceiling(int term, long key) {
        Space space = lowestFrom(term, key, null);
        return space == null ? KeyRanges.NONE : space.held.ceiling(key);
    }

    private @Nullable Space lowestFrom(int term, long key, @Nullable Space excepted) {
        Space lowest = null;
        long lowestKey = Long.MAX_VALUE;
        for (Space space : spaces) {
            long found = space.isOf(term) && !space.equals(excepted) ? space.held.ceiling(key) : KeyRanges.NONE;
            if (found != KeyRanges.NONE && found < lowestKey) {
                lowest = space;
                lowestKey = found;
            }
        }
        return lowest;
    }

    /** Reads as {@link ReplicatedLog#read} does, but stops where another space takes over. With nothing to read it answers at once. */
    void read(int term, long first, long last, int maxBytes, Consumer<ReadResult> result) {
        Space space = lowestFrom(term, first, null);
        long start = space == null ? Long.MAX_VALUE : space.held.ceiling(first);
        if (space == null || start > last) {
            result.accept(new ReadResult(List.of(), last));
            return;
        }
        Space following = lowestFrom(term, start + 1, space);
        long through = following == null ? last : Math.min(last, following.held.ceiling(start + 1) - 1);
        long end = Math.min(through, endOfBlock(start));
        long shift = space.shift();
        ledger.read(start + shift, end + shift, maxBytes, found -> {
            List<StoredItem> items = new ArrayList<>(found.items().size());
            found.items().forEach(item -> items.add(new StoredItem(item.key() - shift, item.payload())));
            long reached = found.through() - shift;
            result.accept(new ReadResult(items, reached == end ? through : reached, found.withheldBytes()));
        });
    }
}
