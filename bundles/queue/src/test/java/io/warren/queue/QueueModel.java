package io.warren.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.message.Message;
import io.warren.api.session.Settlement;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a queue's users may expect, judged from outside. Expiry, overflow and crashes remove messages at moments that nobody sees, so
 * the model tells the messages that are surely ready from those that may be. A message's id is the start of its body.
 */
final class QueueModel {
    private enum Place {
        OFFERED,
        READY,
        OUT,
        DYING,
        GONE
    }

    private static final class Entry {
        int id;
        int priority;
        byte[] body;
        long deadline;
        boolean kept;
        Place place = Place.OFFERED;
        int returns;
        boolean resolved;
        boolean delivered;
        boolean forwarded;
        boolean forwardedEarlier;
        /** The queue may not lose it. */
        boolean owed = true;
        /** A rule may have killed it. */
        boolean mayDie;
        /** It has been through a stop at which the queue could not record exactly what had left it. */
        boolean doubtful;

        /** A consumer may have been waiting for it to be committed, ever since it came. */
        boolean awaited;

        boolean surelyReady() {
            return place == Place.READY && owed && !mayDie;
        }

        @Override
        public String toString() {
            return "message " + id + " (" + place + ")";
        }
    }

    private final QueueRules rules;
    private final boolean deadLetters;
    private final Map<Integer, Entry> byId = new HashMap<>();
    private final TreeSet<Entry> inOrder = new TreeSet<>(
            Comparator.<Entry>comparingInt(entry -> -entry.priority).thenComparingInt(entry -> entry.id));
    private final ArrayDeque<Entry> unresolved = new ArrayDeque<>();
    private long now;

    QueueModel(QueueRules rules) {
        this.rules = rules;
        this.deadLetters = rules.deadLetterTarget() != null;
    }

    static int idOf(Message message) {
        return ByteBuffer.wrap(message.body()).getInt();
    }

    void offered(Message message, boolean kept, boolean awaited) {
        Entry entry = new Entry();
        entry.id = idOf(message);
        entry.priority = Math.min(message.properties().priority(), rules.maxPriority());
        entry.body = message.body();
        entry.kept = kept;
        entry.awaited = awaited;
        String expiration = message.properties().expiration();
        long ttl = Math.min(rules.messageTtl(), expiration == null ? Long.MAX_VALUE : Long.parseLong(expiration));
        entry.deadline = ttl == Long.MAX_VALUE ? ttl : now + ttl;
        byId.put(entry.id, entry);
        inOrder.add(entry);
        unresolved.add(entry);
    }

    void answered(Message message, boolean accepted) {
        Entry entry = entryOf(message);
        boolean refuses = rules.overflow() != QueueRules.Overflow.DROP_HEAD;
        if (accepted) {
            assertThat(refuses && overflows(entry, Entry::surelyReady))
                    .as("%s accepted over the limit", entry)
                    .isFalse();
            if (entry.place == Place.OFFERED) {
                entry.place = Place.READY;
            }
        } else {
            assertThat(refuses && overflows(entry, other -> other.place == Place.READY))
                    .as("%s refused for a reason", entry)
                    .isTrue();
            if (rules.overflow() == QueueRules.Overflow.REJECT_PUBLISH_DLX && deadLetters) {
                kill(entry);
            } else {
                forget(entry);
            }
        }
        applyRules();
    }

    private boolean overflows(Entry added, Predicate<Entry> counted) {
        List<Entry> all = Stream.concat(Stream.of(added), inOrder.stream().filter(counted))
                .toList();
        return all.size() > rules.maxLength()
                || all.stream().mapToLong(entry -> entry.body.length).sum() > rules.maxBytes();
    }

    void resolved(long through) {
        while (!unresolved.isEmpty() && unresolved.element().id <= through) {
            unresolved.remove().resolved = true;
        }
    }

    boolean isSafe(Message message) {
        Entry entry = byId.get(idOf(message));
        return entry != null && entry.kept && entry.resolved;
    }

    void delivered(Message message, boolean redelivered) {
        Entry entry = entryOf(message);
        assertThat(entry.place).as("%s delivered", entry).isIn(Place.OFFERED, Place.READY);
        assertThat(Arrays.equals(message.body(), entry.body))
                .as("%s is intact", entry)
                .isTrue();
        assertThat(inOrder.headSet(entry).stream().filter(Entry::surelyReady).toList())
                .as("overtaken by %s", entry)
                .isEmpty();
        assertThat(entry.place == Place.OFFERED || entry.awaited || entry.deadline > now)
                .as("%s is unexpired", entry)
                .isTrue();
        if (entry.delivered || !(entry.doubtful || entry.mayDie)) {
            assertThat(redelivered).as("%s marked as redelivered", entry).isEqualTo(entry.delivered);
        }
        entry.delivered = true;
        entry.awaited = false;
        entry.place = Place.OUT;
    }

    void settled(Message message, Settlement settlement) {
        Entry entry = entryOf(message);
        entry.place = Place.READY;
        if (settlement == Settlement.ACKNOWLEDGE) {
            finish(entry);
        } else if (settlement == Settlement.REJECT) {
            kill(entry);
        } else if (settlement == Settlement.REQUEUE && ++entry.returns > rules.deliveryLimit()) {
            if (entry.doubtful || entry.mayDie) {
                // The queue's own count may be lower.
                entry.mayDie = true;
            } else {
                kill(entry);
            }
        }
        applyRules();
    }

    void forwarded(Message letter) {
        Entry entry = entryOf(letter);
        assertThat(entry.place == Place.OFFERED
                        || (entry.mayDie && entry.place != Place.OUT && entry.place != Place.GONE))
                .as("%s dead-lettered for a reason", entry)
                .isTrue();
        assertThat(!entry.forwarded || letter.isPossibleRepeat())
                .as("second letter of %s is marked", entry)
                .isTrue();
        entry.forwardedEarlier = entry.forwarded;
        entry.forwarded = true;
        entry.place = Place.DYING;
    }

    void letterAnswered(Message letter, boolean accepted) {
        if (accepted) {
            finish(entryOf(letter));
        } else {
            entryOf(letter).forwarded = entryOf(letter).forwardedEarlier;
        }
    }

    void counted(long count) {
        assertThat(count)
                .as("ready messages")
                .isBetween(inOrder.stream().filter(Entry::surelyReady).count(), ready().count());
    }

    void purged(long count) {
        counted(count);
        ready().forEach(entry -> {
            entry.owed = false;
            if (!(entry.mayDie && deadLetters)) {
                finish(entry);
            }
        });
    }

    void nobodyWaits() {
        inOrder.forEach(entry -> entry.awaited = false);
    }

    void timeIs(long time) {
        now = time;
        applyRules();
    }

    void restarted(boolean crashed, boolean lettersUnderWay) {
        unresolved.clear();
        nobodyWaits();
        for (Entry entry : List.copyOf(inOrder)) {
            if (!entry.kept || (entry.place == Place.GONE && !crashed)) {
                forget(entry);
            } else {
                // After a crash the death may not have been recorded.
                entry.place = entry.place == Place.DYING && !crashed ? Place.DYING : Place.READY;
                entry.owed &= entry.resolved || !crashed;
                entry.doubtful |= crashed || lettersUnderWay;
            }
        }
        applyRules();
    }

    /** Transient messages are kept from now on, unless they are dead already. */
    void mirrored() {
        for (Entry entry : inOrder) {
            if (!entry.kept) {
                entry.kept = true;
                entry.owed &= !entry.mayDie;
                entry.doubtful = true;
            }
        }
    }

    void emptied() {
        List.copyOf(inOrder).forEach(this::forget);
    }

    void lost(int id) {
        Optional.ofNullable(byId.get(id)).ifPresent(this::forget);
    }

    void drained() {
        assertThat(unresolved).as("unresolved").isEmpty();
        assertThat(inOrder)
                .filteredOn(entry -> entry.owed && (deadLetters || !entry.mayDie))
                .as("lost")
                .isEmpty();
    }

    /** Notes which ready messages have expired, or have more than the limits allow from them to the tail. */
    private void applyRules() {
        boolean dropsHead = rules.overflow() == QueueRules.Overflow.DROP_HEAD;
        long count = 0;
        long bytes = 0;
        for (Entry entry : inOrder.descendingSet()) {
            if (entry.place == Place.READY) {
                count++;
                bytes += entry.body.length;
                entry.mayDie |=
                        entry.deadline <= now || (dropsHead && (count > rules.maxLength() || bytes > rules.maxBytes()));
            }
        }
    }

    private Stream<Entry> ready() {
        return inOrder.stream().filter(entry -> entry.place == Place.READY);
    }

    private void kill(Entry entry) {
        entry.mayDie = true;
        if (deadLetters) {
            entry.place = Place.DYING;
        } else {
            finish(entry);
        }
    }

    private static void finish(Entry entry) {
        entry.place = Place.GONE;
        entry.owed = false;
    }

    private void forget(Entry entry) {
        inOrder.remove(entry);
        byId.remove(entry.id);
    }

    private Entry entryOf(Message message) {
        Entry entry = byId.get(idOf(message));
        assertThat(entry)
                .as("message %d, which should be gone for good", idOf(message))
                .isNotNull();
        return entry;
    }
}
