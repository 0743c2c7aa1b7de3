package io.warren.mirroring;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Slice;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes into the master's log what another copy did while they were apart, before that copy is changed. An item stays if it is live on
 * one side, and live or unseen on the other. A master runs one merge at a time, so that two copies cannot both bring the same item.
 */
final class Merge {
    private static final Logger LOG = LoggerFactory.getLogger(Merge.class);

    private final Master master;
    private final Line line;
    private final Holdings theirs;
    private final Runnable ended;
    private final ItemIds found;
    private final Transfer transfer;
    private long settledCount;

    /** Whether a step is with the queue, and has to be seen through even if the session ends. */
    private boolean taking;

    private boolean abandoned;

    /** @param ended runs once the merge is committed, or has been abandoned */
    Merge(Master master, Line line, Holdings theirs, Runnable ended) {
        this.master = master;
        this.line = line;
        this.theirs = theirs;
        this.ended = ended;
        this.found = theirs.live().without(master.copy.holdings().seen());
        this.transfer = new Transfer(master, line, found.keys(), this::take, () -> false, this::settle);
    }

    void start() {
        transfer.start();
    }

    void received(Decoder bodies) {
        transfer.received(bodies);
    }

    void abandon() {
        abandoned = true;
        transfer.stop();
        if (!taking) {
            ended.run();
        }
    }

    /** Items count as seen only once their successors are committed, or a mirror could come to believe that it has what it lacks. */
    private void take(List<Slice> items, Runnable next) {
        KeyRanges keys = new KeyRanges();
        items.forEach(item -> keys.add(item.key()));
        taking = true;
        master.offer(
                items.stream().map(Slice::asStored).toList(),
                List.of(),
                () -> master.afterCommit(() -> {
                    master.see(found.under(keys));
                    taking = false;
                    if (abandoned) {
                        ended.run();
                    } else {
                        next.run();
                    }
                }));
    }

    private void settle() {
        KeyRanges settled = master.copy
                .holdings()
                .live()
                .common(theirs.seen())
                .without(theirs.live())
                .keys();
        settledCount = settled.size();
        settleFrom(settled, 0);
    }

    private void settleFrom(KeyRanges settled, long cursor) {
        long first = settled.ceiling(cursor);
        if (abandoned) {
            return;
        } else if (first == KeyRanges.NONE) {
            master.see(theirs.seen());
            master.afterCommit(this::finish);
            return;
        }
        master.copy.readSome(
                first,
                settled.last(settled.rangeCount() - 1),
                master.replica.limits.stepBytes(),
                read -> master.run(() -> master.offer(
                        List.of(),
                        read.items().stream()
                                .filter(item -> settled.contains(item.key()))
                                .toList(),
                        () -> settleFrom(settled, read.through() + 1))));
    }

    private void finish() {
        if (abandoned) {
            return;
        }
        long foundCount = found.keys().size();
        if (foundCount + settledCount > 0) {
            master.replica.nodes.merged(master.replica.group.queue(), line.peer(), foundCount, settledCount);
            LOG.info(
                    "Merged the copy of {} on node {}: it had {} messages that were missing here, and was done with {} that were not",
                    master.replica.group.queue(),
                    master.replica.nodes.nameOf(line.peer()),
                    foundCount,
                    settledCount);
        }
        ended.run();
    }
}
