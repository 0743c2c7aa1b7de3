package io.warren.queue;

import io.warren.spi.queue.Subscriber;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the consumer for each message: the highest priority that has room, and within a priority each in turn. */
final class Subscribers {
    private record Rank(long priority, ArrayDeque<Subscriber> available) {}

    private final boolean singleActive;
    private final Set<Subscriber> all = new LinkedHashSet<>();

    /** Highest first, holding only the consumers that are not known to be full. */
    private final List<Rank> ranks = new ArrayList<>();

    private int available;

    /** @param singleActive whether only the longest-serving consumer gets messages */
    Subscribers(boolean singleActive) {
        this.singleActive = singleActive;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    boolean isActive(Subscriber subscriber) {
        return !singleActive || all.iterator().next().equals(subscriber);
    }

    boolean anyAvailable() {
        return available > 0;
    }

    void add(Subscriber subscriber) {
        all.add(subscriber);
        if (!singleActive || all.size() == 1) {
            makeAvailable(subscriber);
        }
    }

    void remove(Subscriber subscriber) {
        boolean wasFirst = all.iterator().next().equals(subscriber);
        all.remove(subscriber);
        if (rankOf(subscriber).remove(subscriber)) {
            available--;
        }
        ranks.removeIf(rank -> rank.available().isEmpty());
        if (singleActive && wasFirst && !all.isEmpty()) {
            makeAvailable(all.iterator().next());
        }
    }

    void makeAvailable(Subscriber subscriber) {
        rankOf(subscriber).add(subscriber);
        available++;
    }

    /** A consumer that has promised to take one message, or null. */
    @Nullable
    Subscriber claim() {
        for (int i = 0; available > 0; i++) {
            ArrayDeque<Subscriber> candidates = ranks.get(i).available();
            for (Subscriber next = candidates.poll(); next != null; next = candidates.poll()) {
                if (next.claim()) {
                    candidates.add(next);
                    return next;
                }
                available--;
            }
        }
        return null;
    }

    private ArrayDeque<Subscriber> rankOf(Subscriber subscriber) {
        int i = 0;
        while (i < ranks.size() && ranks.get(i).priority() > subscriber.priority()) {
            i++;
        }
        if (i == ranks.size() || ranks.get(i).priority() != subscriber.priority()) {
            ranks.add(i, new Rank(subscriber.priority(), new ArrayDeque<>(1)));
        }
        return ranks.get(i).available();
    }
}
