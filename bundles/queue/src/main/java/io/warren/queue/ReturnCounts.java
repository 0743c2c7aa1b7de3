package io.warren.queue;

import io.warren.api.message.Message;
import io.warren.spi.storage.KeyRanges;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How often each message has come back from a consumer. A classic queue counts only for a delivery limit. */
final class ReturnCounts {
    private static final String HEADER = "x-delivery-count";

    /** Each count takes heap on every replica, and without a limit it only informs. */
    private static final int MOST_WITHOUT_A_LIMIT = 50_000;

    private final LogWriter log;
    private final boolean alwaysCounts;

    private final Map<Long, Long> byKey = new HashMap<>();

    ReturnCounts(LogWriter log, boolean alwaysCounts) {
        this.log = log;
        this.alwaysCounts = alwaysCounts;
    }

    void recover(long key, long count) {
        byKey.put(key, count);
    }

    /** Counts a return, and says whether the message may be delivered again. */
    boolean allowReturn(Outstanding message, long limit) {
        if (limit == QueueRules.UNLIMITED && !(alwaysCounts && hasRoomFor(message.key()))) {
            return true;
        }
        long count = byKey.merge(message.key(), 1L, Long::sum);
        if (message.kept()) {
            log.set(NoteKind.RETURNS.note(message.key(), count));
        }
        return count <= limit;
    }

    private boolean hasRoomFor(long key) {
        return byKey.size() < MOST_WITHOUT_A_LIMIT || byKey.containsKey(key);
    }

    /** The message as a consumer should see it. */
    Message stamp(QueuedMessage queued) {
        Long count = byKey.isEmpty() ? null : byKey.get(queued.key());
        Message message = queued.message();
        return count == null
                ? message
                : message.withHeaders(message.properties().headers().with(HEADER, count));
    }

    void forget(long key, boolean kept) {
        if (!byKey.isEmpty() && byKey.remove(key) != null && kept) {
            log.set(NoteKind.RETURNS.note(key));
        }
    }

    void forget(KeyRanges keys) {
        List.copyOf(byKey.keySet()).stream().filter(keys::contains).forEach(key -> forget(key, true));
    }
}
