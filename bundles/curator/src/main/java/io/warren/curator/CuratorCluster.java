package io.warren.curator;

import io.warren.api.ReplyCode;
import io.warren.curator.formation.Standing;
import io.warren.curator.formation.Visits;
import io.warren.curator.roster.Census;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Seat;
import io.warren.curator.singleton.Singletons;
import io.warren.curator.store.Mandates;
import io.warren.curator.store.SharedLease;
import io.warren.curator.thread.Loop;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.SharedLog;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.election.Elections;
import io.warren.spi.election.Lease;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** A node's place in a cluster that is kept in ZooKeeper. */
final class CuratorCluster implements Cluster, AutoCloseable {
    private final Node node;
    private final Steward steward;
    private final Definitions definitions;
    private final Changes changes;
    private final Singletons singletons;
    private final ExecutorService reception =
            Executors.newSingleThreadExecutor(Loop.threads("warren-cluster-admissions"));
    private final Registration visitors;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private Membership told;

    /** @param failed hears, once, why the node cannot go on */
    CuratorCluster(Node node, BiConsumer<String, Throwable> failed) {
        this.node = node;
        steward = new Steward(node, failed);
        definitions = new Definitions(steward);
        Admissions admissions = new Admissions(node, steward);
        changes = new Changes(node, steward, admissions);
        singletons = new Singletons(new SharedTurns(node, steward));
        told = membership();
        visitors = new Visits(node.links()).answer(steward::standing, admissions, reception);
        steward.start(this::stepped);
    }

    Elections elections() {
        return new Mandates(() -> steward.openTenure().session());
    }

    Lease lease() {
        return new SharedLease(() -> steward.openTenure().session());
    }

    Singletons singletons() {
        return singletons;
    }

    @Override
    public Membership membership() {
        Standing standing = steward.standing();
        Roster roster = standing.roster();
        if (roster == null) {
            return new Membership(null, List.of(standing.member()), null);
        }
        UUID coordinator = steward.tenure()
                .flatMap(Tenure::coordinator)
                .filter(id ->
                        steward.isServing() || !id.equals(standing.member().id()))
                .orElse(null);
        return new Membership(roster.cluster(), roster.members(), coordinator);
    }

    @Override
    public Registration watch(Runnable changed) {
        watchers.add(changed);
        return () -> watchers.remove(changed);
    }

    @Override
    public SharedLog definitions() {
        return definitions;
    }

    @Override
    public Optional<String> ensembleLeader() {
        return census().flatMap(Census::ensembleLeader).map(Member::name);
    }

    @Override
    public boolean isEnsembleCritical() {
        UUID self = node.self().id();
        // While there is no majority, every voter is needed for the next.
        return census().map(census -> census.dependsOn(self, node.reachable()))
                .orElseGet(() -> steward.tenure()
                        .flatMap(tenure -> tenure.roster().find(self))
                        .filter(Seat::called)
                        .isPresent());
    }

    @Override
    public void setServing(boolean serving) {
        steward.setServing(serving);
        singletons.reconsider();
    }

    @Override
    public void join(String target, boolean disc) {
        perform(() -> changes.join(target, disc));
    }

    @Override
    public void reset(boolean force) {
        perform(() -> changes.reset(force));
    }

    @Override
    public void forget(String name) {
        perform(() -> changes.forget(name));
    }

    @Override
    public void changeType(boolean disc) {
        perform(() -> changes.changeType(disc));
    }

    @Override
    public void setDrained(boolean drained) {
        perform(() -> changes.setDrained(drained));
    }

    @Override
    public void close() {
        singletons.close();
        visitors.close();
        reception.shutdownNow();
        definitions.close();
        steward.close();
    }

    private Optional<Census> census() {
        return steward.tenure().flatMap(Tenure::census);
    }

    private void stepped() {
        singletons.reconsider();
        Membership now = membership();
        if (!now.equals(told)) {
            told = now;
            watchers.forEach(Runnable::run);
        }
        definitions.reconsider();
    }

    private static void perform(Runnable change) {
        try {
            change.run();
        } catch (UnreachableException e) {
            throw ReplyCode.RESOURCE_ERROR.because(String.valueOf(e.getMessage()));
        }
    }
}
