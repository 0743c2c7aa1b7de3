package io.warren.quorum;

import io.warren.spi.post.Letter;
import io.warren.spi.post.Office;
import io.warren.spi.replication.Worker;

/** What the replicas on one worker share: its office, and their budgets. Only that worker uses it. */
final class Station {
    final Office office;
    final Worker worker;
    final Limits limits;

    /** Of the bodies that leaders keep for their followers. */
    long cachedBytes;

    private long lastFetchId;

    Station(Office office, Limits limits) {
        this.office = office;
        this.worker = office.worker();
        this.limits = limits;
    }

    void send(Endpoint receiver, Letter frame) {
        office.send(receiver.node(), frame);
    }

    /** Whether nothing is counted against any budget. */
    boolean isAtRest() {
        return cachedBytes == 0 && office.isAtRest();
    }

    long nextFetchId() {
        return ++lastFetchId;
    }
}
