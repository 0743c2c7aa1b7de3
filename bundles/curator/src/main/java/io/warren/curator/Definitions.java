package io.warren.curator;

import io.warren.curator.roster.Roster;
import io.warren.curator.store.Compactor;
import io.warren.curator.store.History;
import io.warren.curator.thread.Loop;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.SharedLog;
import io.warren.spi.cluster.SharedLog.Position;
import io.warren.spi.cluster.SharedLog.Tail;
import io.warren.spi.cluster.UnreachableException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@link SharedLog} of whichever cluster this node is in. */
final class Definitions implements SharedLog, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Definitions.class);
    private static final long DEBOUNCE_MILLIS = 300;
    private static final long IDLE_MILLIS = 60_000;

    private final Steward steward;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private final Loop lookout = new Loop("warren-cluster-log", IDLE_MILLIS, this::lookOut);
    private final Loop compactor = new Loop("warren-cluster-compactor", IDLE_MILLIS, this::storeSnapshot);
    private final Watcher headMoved = event -> lookout.wakeIn(DEBOUNCE_MILLIS);
    private final AtomicReference<@Nullable Offer> offer = new AtomicReference<>();
    private Object availability = "";

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Offer(Position position, byte[] snapshot) {}

    private record Connection(Tenure tenure, long number) {}

    Definitions(Steward steward) {
        this.steward = steward;
    }

    @Override
    public Tail readAfter(@Nullable Position position) {
        Tenure tenure = steward.openTenure();
        Member oldest = tenure.roster().members().get(0);
        boolean isOldest = oldest.id().equals(steward.standing().member().id());
        // If the founder was replaced before it wrote anything, the task falls to the next in age.
        return history(tenure)
                .readAfter(position, last -> isOldest && (last == 0 || oldest.joinNumber() == Roster.FOUNDERS_NUMBER));
    }

    @Override
    public boolean append(Position end, byte[] entry) {
        return history(steward.openTenure()).append(end, entry);
    }

    @Override
    public void compact(Position position, byte[] snapshot) {
        offer.set(new Offer(position, snapshot));
        compactor.wake();
    }

    @Override
    public Registration watch(Runnable changed) {
        watchers.add(changed);
        return () -> watchers.remove(changed);
    }

    /** Follows each of the steward's steps, so that watchers hear of a new connection, a new cluster or a new reason to wait. */
    void reconsider() {
        Object now;
        try {
            Tenure tenure = steward.openTenure();
            now = new Connection(tenure, tenure.session().connections());
        } catch (UnreachableException e) {
            now = String.valueOf(e.getMessage());
        }
        if (!now.equals(availability)) {
            availability = now;
            lookout.wake();
        }
    }

    @Override
    public void close() {
        lookout.close();
        compactor.close();
    }

    /** Watchers hear only once the watch is set again, so that nothing slips between their read and it. */
    private void lookOut() {
        try {
            history(steward.openTenure()).watch(headMoved, this::tellWatchers);
        } catch (UnreachableException e) {
            tellWatchers();
        }
    }

    private void tellWatchers() {
        watchers.forEach(Runnable::run);
    }

    private void storeSnapshot() {
        Offer taken = offer.getAndSet(null);
        try {
            Tenure tenure = steward.openTenure();
            if (taken != null
                    && taken.position().history().equals(tenure.roster().cluster())) {
                new Compactor(tenure.session()).compact(taken.position().number(), taken.snapshot());
            }
        } catch (UnreachableException e) {
            LOG.debug("A snapshot of the definitions will be stored later", e);
            offer.compareAndSet(null, taken);
        }
    }

    private static History history(Tenure tenure) {
        return new History(tenure.session(), tenure.roster().cluster());
    }
}
