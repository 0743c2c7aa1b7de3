package io.warren.curator;

import io.warren.curator.ensemble.ServerFolder;
import io.warren.curator.formation.Applicant;
import io.warren.curator.formation.Formation;
import io.warren.curator.formation.Standing;
import io.warren.curator.formation.Visits;
import io.warren.curator.roster.CannotContinueException;
import io.warren.curator.roster.NodeRecord;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Seat;
import io.warren.curator.roster.VoterConfig;
import io.warren.curator.store.Address;
import io.warren.curator.thread.Loop;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.ClusterSettings.Seed;
import io.warren.spi.storage.BlockingLog;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that finds this node a cluster, and then keeps its place there. Any thread may ask it. */
final class Steward implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Steward.class);
    private static final long STEP_MILLIS = 1000;
    private static final long SEEK_MILLIS = 150;

    /** Nodes that start together find each other sooner than this; after it, looking once a step will do. */
    private static final long EAGER_NANOS = Duration.ofSeconds(20).toNanos();

    private final Node node;
    private final NodeRecord record;
    private final Visits visits;
    private final BiConsumer<String, Throwable> failed;
    private final Loop loop = new Loop("warren-cluster", STEP_MILLIS, this::step);
    private final Object progress = new Object();
    private volatile Runnable stepped = () -> {};
    private volatile Applicant applicant;
    private volatile @Nullable Roster entered;
    private volatile @Nullable Tenure tenure;
    private volatile String reason = "the cluster is forming";
    private volatile boolean serving;
    private volatile Set<String> singletons = Set.of();
    private volatile boolean stopped;
    private long seekingSince = System.nanoTime();

    /** Knows the last members at once, and waits for no other node. */
    Steward(Node node, BiConsumer<String, Throwable> failed) {
        this.node = node;
        this.failed = failed;
        this.record = new NodeRecord(node.local());
        this.visits = new Visits(node.links());
        node.settings().find(ClusterSettings.ZOOKEEPER).ifPresent(Address::existing);
        this.applicant = applicant(
                ClusterSettings.seeds(node.settings()),
                node.settings().get(ClusterSettings.DISC),
                node.local().storedLogs().contains(BlockingLog.DEFINITIONS));
        record.load(node.self().id()).ifPresent(this::resume);
    }

    /** @param stepped runs briefly after each step, on this thread */
    void start(Runnable stepped) {
        this.stepped = stepped;
        loop.wake();
    }

    Optional<Tenure> tenure() {
        return Optional.ofNullable(tenure);
    }

    /** @throws UnreachableException with the reason, until the node has taken its place */
    Tenure openTenure() {
        Tenure current = tenure;
        if (current == null || !current.isOpen()) {
            throw new UnreachableException(current == null ? reason : current.trouble());
        }
        return current;
    }

    Standing standing() {
        Standing blank = applicant.standing();
        Tenure current = tenure;
        return new Standing(
                blank.member(),
                blank.holdsData(),
                blank.embedded(),
                blank.listed(),
                current == null ? entered : current.roster());
    }

    boolean isServing() {
        return serving;
    }

    void setServing(boolean serving) {
        this.serving = serving;
        loop.wake();
    }

    void offer(Set<String> singletons) {
        this.singletons = singletons;
        loop.wake();
    }

    /** Gives up the node's place and its id, and looks for a cluster among these nodes, or founds one if there are none. */
    void startOver(List<Seed> seeds, boolean disc) {
        Future<?> done = loop.submit(() -> {
            tenure().ifPresent(Tenure::tidyUp);
            endTenure();
            entered = null;
            reason = "the cluster is forming";
            node.links().renewIdentity();
            applicant = applicant(seeds, disc, false);
            seekingSince = System.nanoTime();
            loop.wake();
        });
        try {
            done.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException("the node is stopping", e);
        } catch (ExecutionException e) {
            fail("the node could not start afresh: " + e.getCause(), e);
            throw new UnreachableException(reason, e);
        }
    }

    /** Waits for a step to bring something about, and says whether one did. */
    boolean await(Duration limit, BooleanSupplier condition) {
        long deadline = System.nanoTime() + limit.toNanos();
        synchronized (progress) {
            try {
                while (!condition.getAsBoolean()) {
                    long left = deadline - System.nanoTime();
                    if (left <= 0 || stopped) {
                        return false;
                    }
                    TimeUnit.NANOSECONDS.timedWait(progress, left);
                }
                return true;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }

    @Override
    public void close() {
        stopped = true;
        loop.close();
        reason = "the node is stopping";
        endTenure();
        signal();
    }

    private Applicant applicant(List<Seed> seeds, boolean disc, boolean holdsData) {
        Set<String> listed = seeds.stream().map(Seed::name).collect(Collectors.toSet());
        return new Applicant(
                visits, new Standing(node.asApplicant(disc), holdsData, node.embedsEnsemble(), listed, null), seeds);
    }

    private void resume(Roster roster) {
        String name = roster.find(node.self().id()).orElseThrow().member().name();
        if (!name.equals(node.self().name())) {
            throw new CannotContinueException(
                    "the data folder belongs to the cluster's member " + name + ", which cannot be renamed");
        }
        if (roster.embedded() != node.embedsEnsemble()) {
            throw new CannotContinueException(Formation.otherEnsemble(roster.embedded()));
        }
        node.links().connect(roster.cluster(), Tenure.peers(roster));
        entered = roster;
    }

    private void step() {
        if (stopped) {
            return;
        }
        try {
            if (entered == null) {
                seek();
            }
            Roster roster = entered;
            if (roster != null) {
                (tenure == null ? beginTenure(roster) : tenure).step(serving, singletons);
            }
        } catch (CannotContinueException e) {
            fail(String.valueOf(e.getMessage()), e);
        } catch (IOException | RuntimeException | LinkageError e) {
            fail("the node cannot keep its place in the cluster: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        stepped.run();
        signal();
    }

    private void seek() throws IOException {
        Roster roster;
        try {
            roster = applicant.seek();
        } catch (UnreachableException e) {
            reason = String.valueOf(e.getMessage());
            if (System.nanoTime() - seekingSince < EAGER_NANOS) {
                loop.wakeIn(SEEK_MILLIS);
            }
            return;
        }
        // The folder comes before the record. A crash between the two leaves a node that has never voted, and can begin
        // again.
        UUID self = node.self().id();
        ServerFolder folder = node.serverFolder(roster.cluster());
        Seat seat = roster.find(self).orElseThrow();
        if (roster.isProposal() && seat.called()) {
            folder.create(
                    seat.serverId(),
                    VoterConfig.of(roster.seats().stream().filter(Seat::called).toList()));
        } else {
            folder.delete();
        }
        record.save(self, roster);
        LOG.info(
                "This node is a member of cluster {}, of {}",
                roster.cluster(),
                roster.members().stream().map(Member::name).toList());
        reason = "the cluster is forming";
        resume(roster);
    }

    private Tenure beginTenure(Roster roster) {
        if (roster.seats().size() == 1) {
            applicant.requireNoOtherCluster(roster.cluster());
        }
        Tenure begun = new Tenure(node, roster, loop::wake);
        tenure = begun;
        begun.start();
        return begun;
    }

    private void endTenure() {
        Tenure ended = tenure;
        if (ended != null) {
            entered = ended.roster();
            tenure = null;
            ended.close();
        }
    }

    private void fail(String why, Throwable cause) {
        if (!stopped) {
            stopped = true;
            reason = why;
            endTenure();
            failed.accept(why, cause);
        }
    }

    private void signal() {
        synchronized (progress) {
            progress.notifyAll();
        }
    }
}
