package io.warren.core.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives values small numbers, which it reuses, and finds them again without hashing. */
final class Slots<T> {
    private final List<@Nullable T> values = new ArrayList<>(0);
    private int[] free = new int[1];
    private int freeCount;

    int add(T value) {
        if (freeCount == 0) {
            values.add(value);
            return values.size() - 1;
        }
        int slot = free[--freeCount];
        values.set(slot, value);
        return slot;
    }

    T remove(int slot) {
        T value = Objects.requireNonNull(values.set(slot, null), "the slot is empty");
        if (freeCount == free.length) {
            free = Arrays.copyOf(free, 2 * freeCount);
        }
        free[freeCount++] = slot;
        return value;
    }

    List<T> removeIf(Predicate<T> unwanted) {
        List<T> removed = new ArrayList<>();
        for (int slot = 0; slot < values.size(); slot++) {
            T value = values.get(slot);
            if (value != null && unwanted.test(value)) {
                removed.add(remove(slot));
            }
        }
        return removed;
    }
}
