package io.warren.core.count;

import io.warren.api.status.Counts;
import io.warren.api.status.Event;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Counts events on one thread without locks, and adds them to its meters once a batch. */
@SuppressWarnings("EnumOrdinal")
public final class Scratchpad {
    private final long[] counts = new long[Counts.SIZE];
    private final Consumer<Runnable> atEndOfBatch;
    private final List<Meter> meters;
    private final Runnable flush = this::flush;
    private boolean flushDue;

    public Scratchpad(Consumer<Runnable> atEndOfBatch, Meter... meters) {
        this.atEndOfBatch = atEndOfBatch;
        this.meters = List.of(meters);
    }

    public void add(Event event) {
        add(event, 1);
    }

    public void add(Event event, long count) {
        counts[event.ordinal()] += count;
        if (!flushDue) {
            flushDue = true;
            atEndOfBatch.accept(flush);
        }
    }

    /** Counts a message that went to a consumer, or to a get. */
    public void addDelivery(boolean toConsumer, boolean autoAck, boolean redelivered) {
        if (toConsumer) {
            add(autoAck ? Event.DELIVER_NO_ACK : Event.DELIVER);
        } else {
            add(autoAck ? Event.GET_NO_ACK : Event.GET);
        }
        if (redelivered) {
            add(Event.REDELIVER);
        }
    }

    private void flush() {
        flushDue = false;
        for (int i = 0; i < meters.size(); i++) {
            meters.get(i).add(counts);
        }
        Arrays.fill(counts, 0);
    }
}
