package io.warren.core;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.SharedLog;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The cluster of a node that has none: it is the only member, and the coordinator. */
final class Standalone implements Cluster {
    private final Peer self;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private volatile boolean drained;

    Standalone(Peer self) {
        this.self = self;
    }

    @Override
    public Membership membership() {
        return new Membership(null, List.of(new Member(self, 1, "", true, drained)), self.id());
    }

    @Override
    public Registration watch(Runnable changed) {
        watchers.add(changed);
        return () -> watchers.remove(changed);
    }

    @Override
    public SharedLog definitions() {
        throw notClustered();
    }

    @Override
    public Optional<String> ensembleLeader() {
        return Optional.empty();
    }

    @Override
    public boolean isEnsembleCritical() {
        return false;
    }

    @Override
    public void setServing(boolean serving) {
        // There is nobody to take over from it.
    }

    @Override
    public void join(String node, boolean disc) {
        throw notClustered();
    }

    @Override
    public void reset(boolean force) {
        throw notClustered();
    }

    @Override
    public void forget(String node) {
        throw notClustered();
    }

    @Override
    public void changeType(boolean disc) {
        throw notClustered();
    }

    @Override
    public void setDrained(boolean isDrained) {
        drained = isDrained;
        watchers.forEach(Runnable::run);
    }

    private static BrokerException notClustered() {
        return ReplyCode.PRECONDITION_FAILED.because(
                "this node runs alone; start it with WARREN_CLUSTER_SECRET to use it in a cluster");
    }
}
