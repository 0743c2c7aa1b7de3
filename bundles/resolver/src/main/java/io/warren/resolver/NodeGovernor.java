package io.warren.resolver;

import io.warren.api.ReplyCode;
import io.warren.api.status.PartitionEvent;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import io.warren.resolver.logic.Standing;
import io.warren.spi.cluster.Registration;
import io.warren.spi.config.PartitionSettings;
import io.warren.spi.partition.Side;
import io.warren.spi.resolver.Governed;
import io.warren.spi.resolver.Governor;
import io.warren.spi.resolver.Ruling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The resolver of one node: it gathers what is known, has the {@link Sentry} judge it, and tells everyone what came of that. */
final class NodeGovernor implements Governor, AutoCloseable {
    private static final long HEAL_SECONDS = 30;
    private static final Sentry.Outcome BEHIND = new Sentry.Outcome(Optional.empty(), "it has yet to catch up");

    /** The broker, while there is one. */
    private record Subject(Governed node, Facts facts) {}

    /** A sentry lasts for as long as these stay the same. */
    private record Post(Subject subject, @Nullable UUID cluster, UUID self) {}

    private final Surroundings node;
    private final Chronicle chronicle;
    private final OwnSide side;
    private final Loop loop = new Loop(this::step);
    private final Peers peers = new Peers(loop::wake);
    private final ExecutorService installing = Loop.worker("warren-resolver-install");
    private final ExecutorService leasing = Loop.worker("warren-resolver-lease");
    private final List<Registration> registrations = new ArrayList<>();

    private volatile @Nullable Subject subject;
    private volatile boolean leaving;
    private volatile Sentry.Outcome outcome = BEHIND;

    // The loop's own.
    private @Nullable Post post;
    private @Nullable Sentry sentry;
    private @Nullable Ruling ruling;

    NodeGovernor(Surroundings node) {
        this.node = node;
        this.chronicle = new Chronicle(node.links().self().name());
        this.side = new OwnSide(chronicle);
    }

    void start() {
        registrations.add(
                node.links().serve(Peers.PREPARE, Peers.preparer(node.shelf(), this::connections, installing)));
        registrations.add(node.links().listen(Peers.TOPIC, peers));
        registrations.add(node.cluster().watch(loop::wake));
    }

    Side side() {
        return side;
    }

    @Override
    public void close() {
        // First, as the loss of every peer would otherwise be taken for a partition.
        loop.close();
        registrations.forEach(Registration::close);
        installing.shutdownNow();
        leasing.shutdownNow();
    }

    @Override
    public Registration govern(Governed governed) {
        subject = new Subject(governed, new Facts(governed, loop));
        loop.wake();
        return () -> {
            subject = null;
            loop.wake();
        };
    }

    @Override
    public void reconsider() {
        loop.wake();
    }

    @Override
    public void setLeaving(boolean isLeaving) {
        leaving = isLeaving;
        loop.submit(() -> true).completeOnTimeout(false, 1, TimeUnit.SECONDS).join();
    }

    @Override
    public Map<String, Set<String>> rivals() {
        Map<String, Set<String>> rivals = new HashMap<>();
        Optional.ofNullable(subject)
                .ifPresent(present -> rollOf(present).words().forEach((name, word) -> rivals.put(name, word.rivals())));
        return rivals;
    }

    @Override
    public List<StrategyInfo> strategies() {
        return desk().strategies();
    }

    @Override
    public void setStrategy(String name, Map<String, String> settings, boolean shadow, boolean force) {
        desk().set(name, settings, shadow, force);
    }

    @Override
    public void clearStrategy(boolean shadow, boolean force) {
        desk().clear(shadow, force);
    }

    @Override
    public List<SideForecast> explain(
            List<List<String>> sides, @Nullable String strategy, Map<String, String> settings) {
        return desk().explain(sides, strategy, settings);
    }

    @Override
    public List<PartitionEvent> history() {
        return chronicle.events();
    }

    @Override
    public void heal(String winner) {
        String name = desk().roll().get().fullName(winner);
        String refusal = loop.submit(() -> tryHealing(name))
                .completeOnTimeout(
                        "the resolver did not answer; the outcome is unknown", HEAL_SECONDS, TimeUnit.SECONDS)
                .join();
        if (!refusal.isEmpty()) {
            throw ReplyCode.PRECONDITION_FAILED.because(refusal);
        }
    }

    private String tryHealing(String winner) {
        if (sentry == null) {
            return "this node has yet to catch up";
        }
        try {
            sentry.heal(winner);
            return "";
        } catch (IllegalArgumentException | IllegalStateException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private Desk desk() {
        Subject present = subject;
        if (present == null || present.node().progress() == Governed.Progress.BEHIND) {
            throw ReplyCode.PRECONDITION_FAILED.because("this node has yet to catch up with its cluster");
        }
        return new Desk(node, present.facts(), peers, () -> rollOf(present));
    }

    private void step() {
        Subject present = subject;
        if (present != null && present.node().progress() != Governed.Progress.BEHIND) {
            judge(present);
        }
        peers.tell(ownWord());
    }

    private void judge(Subject present) {
        Roll roll = rollOf(present);
        Post now = new Post(
                present, roll.membership().clusterId(), roll.own().profile().id());
        if (sentry == null || !now.equals(post)) {
            post = now;
            sentry = new Sentry(node, present.facts(), loop, chronicle, installing, leasing);
            ruling = null;
        }
        loop.wakeAt(roll.changesAt());
        peers.forgetAllBut(roll.membership());
        if (now.cluster() == null || roll.membership().find(now.self()).isEmpty()) {
            // It is between two clusters, and the next change of membership wakes it.
            return;
        }
        outcome = sentry.step(roll);
        Optional<Standing> standing = outcome.standing();
        Side.Stance stance = standing.map(Standing::stance)
                .orElse(outcome.objection() == null ? Side.Stance.UNITED : Side.Stance.PAUSED);
        Set<String> stopped = new HashSet<>(roll.words().keySet());
        stopped.removeIf(name -> name.equals(roll.self())
                || !Objects.requireNonNull(roll.words().get(name)).stopped());
        Ruling next = new Ruling(outcome.objection(), stance == Side.Stance.APART, roll.idsOf(stopped));
        if (!next.equals(ruling)) {
            ruling = next;
            present.node().obey(next);
            standing.filter(this::mustExit)
                    .ifPresent(downed -> node.failed().accept("it " + Narrator.stoppage(downed)));
        }
        side.set(stance, standing.filter(Standing::won).isPresent());
    }

    private boolean mustExit(Standing standing) {
        return standing.state() == Standing.State.DOWNED && node.settings().get(PartitionSettings.EXIT_WHEN_DOWNED);
    }

    private Roll rollOf(Subject present) {
        return Roll.take(node.links().self(), ownWord(), node.cluster().membership(), peers, present.facts());
    }

    private Word ownWord() {
        Subject present = subject;
        Sentry.Outcome last = outcome;
        return new Word(
                node.profile(),
                node.shelf().stock(),
                connections(),
                present != null && present.node().progress() == Governed.Progress.ADMITTED,
                leaving,
                last.objection() != null,
                last.standing().map(Standing::rivals).orElse(Set.of()),
                last.standing().map(Standing::report));
    }

    private int connections() {
        Subject present = subject;
        return present == null ? 0 : present.node().connections();
    }
}
