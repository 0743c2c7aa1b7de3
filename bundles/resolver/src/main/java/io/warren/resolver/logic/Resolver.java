package io.warren.resolver.logic;

import io.warren.resolver.logic.Standing.State;
import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node;
import io.warren.spi.partition.Side.Stance;
import io.warren.spi.partition.Verdict;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in resolving partitions: it owns the timers, and turns a strategy's verdicts into what the node is to do.
 *
 * <p>Call {@link #step} whenever the situation or the rule changes, after each of the other methods, and at {@link Standing#askAgainAt}.
 * More calls do no harm. A node starts paused, serves as soon as the strategy would keep its side, and after a pause or a downing comes
 * back by itself. Not thread-safe.
 */
public final class Resolver {
    private static final String SETTLING = "it waits for the view to settle; ";

    private final String self;
    private final Stillness stillness = new Stillness();
    private final Leasing leasing = new Leasing();
    private final Healing healing;

    private State state = State.PAUSED;
    private String reason = "it has only just started";
    private boolean hasServed;
    private boolean apart;
    /** Since when it has been told to serve in the present picture. */
    private long keptSince = Standing.NEVER;

    private @Nullable Reach lastReach;
    private List<Set<String>> lastSides = List.of();

    public Resolver(String self) {
        this.self = self;
        healing = new Healing(self);
    }

    /**
     * Takes in the facts, and says what to do.
     *
     * @param now milliseconds, on any clock that never goes back
     * @throws IllegalArgumentException if this node is not among the members
     */
    public Standing step(long now, Situation situation, Rule rule) {
        Group members = dataCentre(situation.members());
        Map<String, Report> reports = freshReports(members, situation);
        Reach reach = Reach.of(self, members, situation.reached(), reports);
        Split split = Split.of(self, members, sides(reach));
        Downed downed = newest(situation.downed(), reports);
        var judge = new Judge(rule, members, downed);
        var alarm = new Alarm(now);
        Timers timers = rule.timers(members.size());

        if (stillness.observe(now, split, reach.missedBy(self))) {
            keptSince = Standing.NEVER;
            leasing.reset();
        }
        boolean steady = split.isWhole() || alarm.hasPassed(stillness.since() + timers.stableAfter());
        healing.step(split, steady, reach.missedBy(self), reports, judge);
        if (apart && healing.spell().isEmpty()) {
            // If others are still away, the timers run again, which gives the forks time to merge.
            stillness.restart(now);
            apart = false;
            keptSince = Standing.NEVER;
        }
        boolean favoured = true;
        Optional<Downed> toCommit = Optional.empty();
        if (judge.isComplete(split.side())) {
            unite(split);
            toCommit = recount(split, downed, judge);
        } else {
            favoured = resolve(alarm, timers, split, reach, judge);
            if (keptSince != Standing.NEVER && alarm.hasPassed(keptSince + timers.downRemovalMargin())) {
                apart = true;
                healing.standApart(now, split.side());
                toCommit = recount(split, downed, judge);
            }
        }
        Set<String> rivals = healing.rivals();
        return new Standing(
                state,
                stance(favoured),
                rivals.isEmpty() || state != State.SERVING ? reason : "sides that served apart wait for a winner",
                Set.copyOf(split.side().names()),
                Set.copyOf(split.away().names()),
                rivals,
                healing.hasWon(),
                healing.settlement().map(Settlement::heal),
                leasing.claim(),
                toCommit,
                judge.fault(),
                new Report(
                        reach.missedBy(self),
                        reach.hearsay(reports, sides(reach)),
                        downed,
                        healing.spell(),
                        healing.settlement()),
                alarm.next());
    }

    /** Answers a {@link LeaseClaim}. An error is a refusal. An outdated id is ignored. */
    public void leaseAnswered(long id, boolean granted) {
        leasing.answered(id, granted);
    }

    /**
     * Ends a partition in favour of a node's side, on an operator's word. Any one node may be told; its report tells the others.
     *
     * @throws IllegalStateException if no sides wait for a winner
     * @throws IllegalArgumentException if the node is on none of them
     */
    public Heal heal(String winner) {
        return healing.nameWinner(winner);
    }

    private void unite(Split split) {
        apply(Verdict.serve(
                split.isWhole() ? "it reaches every member" : "it reaches every member that is not downed"));
        stillness.resolved();
        leasing.reset();
        keptSince = Standing.NEVER;
        if (!split.isWhole() && healing.rivals().isEmpty()) {
            // The others' downing is committed, so elections work, and the next split is owed a margin of its own.
            apart = false;
        }
    }

    /** Applies the verdict if its time has come. Returns whether the strategy keeps this side, or is likely to. */
    private boolean resolve(Alarm alarm, Timers timers, Split split, Reach reach, Judge judge) {
        Verdict verdict = split.verdict(judge);
        boolean leased = verdict.kind() == Verdict.Kind.LEASE;
        boolean favoured = verdict.kind() == Verdict.Kind.SERVE
                || (leased && verdict.delay().isZero());
        long due = stillness.since() + (isUrgent(verdict, split, reach, judge) ? 0 : timers.stableAfter());
        if (!alarm.hasPassed(due)) {
            if (!hasServed && verdict.kind() == Verdict.Kind.SERVE && split.isClean()) {
                apply(verdict);
            } else if (state == State.SERVING) {
                reason = SETTLING + verdict.reason();
                downIfUnstable(alarm, timers, judge);
            } else if (!hasServed) {
                reason = favoured ? SETTLING + verdict.reason() : verdict.reason();
            }
            return favoured;
        }
        stillness.resolved();
        Optional<Verdict> outcome = Optional.of(verdict);
        if (leased) {
            outcome = leasing.pursue(alarm, due + verdict.delay().toMillis(), timers.stableAfter(), verdict.reason());
        } else {
            leasing.reset();
        }
        outcome.ifPresent(this::apply);
        if (outcome.isEmpty()) {
            return favoured;
        }
        if (state == State.SERVING) {
            keptSince = Math.min(keptSince, alarm.now());
        }
        return state == State.SERVING;
    }

    /**
     * Nodes notice a clean cut at different moments, and meanwhile it looks like a partial one. So even a strategy that acts on detection
     * waits in a tangle, unless all that the node reaches itself would be too few.
     */
    private boolean isUrgent(Verdict verdict, Split split, Reach reach, Judge judge) {
        if (!judge.actsOnDetection()) {
            return !hasServed && verdict.kind() == Verdict.Kind.LEASE && split.isClean();
        }
        Group neighbours = split.members().only(node -> !reach.missedBy(self).contains(node.name()));
        return split.isClean() || judge.decide(neighbours).kind() != Verdict.Kind.SERVE;
    }

    private void downIfUnstable(Alarm alarm, Timers timers, Judge judge) {
        if (stillness.troubledSince() == Standing.NEVER
                || timers.downAllWhenUnstable().isEmpty()
                || !judge.arbitrates()) {
            return;
        }
        long limit = timers.stableAfter() + timers.downAllWhenUnstable().get();
        if (alarm.hasPassed(stillness.troubledSince() + limit)) {
            apply(Verdict.down("down_all_when_unstable: links have kept changing for " + limit + " ms"));
            leasing.reset();
        }
    }

    private void apply(Verdict verdict) {
        reason = verdict.reason();
        if (verdict.kind() == Verdict.Kind.SERVE) {
            state = State.SERVING;
            hasServed = true;
            return;
        }
        // A node that exits when downed must not do so at every start, before its links are up.
        state = verdict.kind() == Verdict.Kind.DOWN && hasServed ? State.DOWNED : State.PAUSED;
        apart = false;
        keptSince = Standing.NEVER;
        healing.concede();
    }

    private Stance stance(boolean favoured) {
        if (state != State.SERVING) {
            return Stance.PAUSED;
        }
        if (!favoured) {
            return Stance.DOUBTFUL;
        }
        return apart ? Stance.APART : Stance.UNITED;
    }

    /** Only a serving side takes members back into the count: any other could make itself a second majority that way. */
    private Optional<Downed> recount(Split split, Downed downed, Judge judge) {
        Set<String> names = new HashSet<>(downed.names());
        split.side().names().forEach(names::remove);
        if (judge.shrinks()) {
            names.addAll(split.away().names());
        }
        return names.equals(downed.names()) || !split.eldest().equals(self)
                ? Optional.empty()
                : Optional.of(new Downed(downed.version() + 1, names));
    }

    private Group dataCentre(Group members) {
        Node own = members.only(node -> node.name().equals(self))
                .oldest()
                .orElseThrow(() -> new IllegalArgumentException(self + " is not a member"));
        return members.only(node -> node.dataCentre().equals(own.dataCentre())
                && (node.status() != Node.Status.EXITING || node.equals(own)));
    }

    private Map<String, Report> freshReports(Group members, Situation situation) {
        Map<String, Report> reports = new HashMap<>(situation.reports());
        reports.keySet().retainAll(situation.reached());
        reports.keySet().retainAll(Set.copyOf(members.names()));
        reports.remove(self);
        return reports;
    }

    private List<Set<String>> sides(Reach reach) {
        if (!reach.equals(lastReach)) {
            lastReach = reach;
            lastSides = reach.sides();
        }
        return lastSides;
    }

    /** A node that was away may not know that it has been downed, but one that it meets does. */
    private static Downed newest(Downed own, Map<String, Report> reports) {
        Downed newest = own;
        for (Report report : reports.values()) {
            if (report.downed.version() > newest.version()) {
                newest = report.downed;
            }
        }
        return newest;
    }
}
