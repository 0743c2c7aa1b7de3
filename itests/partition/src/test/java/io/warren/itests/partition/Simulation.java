package io.warren.itests.partition;

import static io.warren.itests.partition.Members.letters;

import io.warren.resolver.logic.Downed;
import io.warren.resolver.logic.LeaseClaim;
import io.warren.resolver.logic.Report;
import io.warren.resolver.logic.Resolver;
import io.warren.resolver.logic.Rule;
import io.warren.resolver.logic.Situation;
import io.warren.resolver.logic.Standing;
import io.warren.resolver.logic.Standing.State;
import io.warren.spi.partition.Group;
import io.warren.spi.partition.Side.Stance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A resolver for each member, in simulated time. One is called only when it has news, or when it asked to be. */
final class Simulation {
    private static final long LONG_ENOUGH = 60_000;

    private final Map<String, Host> running = new TreeMap<>();
    private final Set<Set<String>> cuts = new HashSet<>();
    private final Set<Host> withNews = new LinkedHashSet<>();
    private final Set<String> everStopped = new TreeSet<>();
    private final Group members;
    private Rule rule;
    private Predicate<String> reachesLease = name -> true;
    private Predicate<String> canCommit = name -> true;
    private Downed committed = Downed.NONE;
    /** Empty while the lease is free. */
    private Set<String> leaseHolders = Set.of();

    private long now;

    private final class Host {
        final String name;
        final Resolver resolver;
        final Set<String> reached = new HashSet<>();
        final Map<String, Report> reports = new HashMap<>();
        Group known = members;
        Downed downed = Downed.NONE;
        long lastClaim;
        boolean frozen;

        @Nullable
        Standing standing;

        Host(String name) {
            this.name = name;
            resolver = new Resolver(name);
        }

        Standing standing() {
            return Objects.requireNonNull(standing);
        }
    }

    Simulation(String names, String rule) {
        this(Members.of(names), Rules.rule(rule));
    }

    Simulation(Group members, Rule rule) {
        this.members = members;
        this.rule = rule;
        start(String.join("", members.names()));
    }

    /** Starts nodes, with no memory of before. */
    Simulation start(String names) {
        letters(names).forEach(name -> running.put(name, new Host(name)));
        return detect();
    }

    Simulation crash(String names) {
        letters(names).forEach(running::remove);
        return detect();
    }

    /** Makes these the only faults: "AB/C" splits, "A~B" cuts one link, and "!A" crashes a node. */
    Simulation suffer(String faults) {
        return sufferUnnoticed(faults).detect();
    }

    /** Reports stop crossing the cut links, but no node knows until it is told to notice. */
    Simulation sufferUnnoticed(String faults) {
        cuts.clear();
        for (String fault : List.of(faults.split(" "))) {
            if (fault.startsWith("!")) {
                letters(fault).forEach(running::remove);
                continue;
            }
            List<String> sides = List.of(fault.split("[/~]"));
            for (int index = 1; index < sides.size(); index++) {
                for (String from : letters(String.join("", sides.subList(0, index)))) {
                    letters(sides.get(index)).forEach(to -> cuts.add(Set.of(from, to)));
                }
            }
        }
        return this;
    }

    Simulation repair() {
        return suffer("");
    }

    Simulation notice(String names) {
        for (String name : letters(names)) {
            Host host = host(name);
            host.reached.clear();
            running.keySet().stream().filter(other -> linked(name, other)).forEach(host.reached::add);
            host.reports.keySet().retainAll(host.reached);
            for (String other : host.reached) {
                Standing theirs = host(other).standing;
                if (theirs != null) {
                    host.reports.put(other, theirs.report());
                }
            }
            withNews.add(host);
        }
        return settle();
    }

    /** Gives some nodes another idea of the members. */
    Simulation believe(String names, Group known) {
        letters(names).forEach(name -> host(name).known = known);
        return this;
    }

    /** The node is no longer called, and so says nothing new, though its links stay up. */
    Simulation freeze(String name) {
        host(name).frozen = true;
        return this;
    }

    Simulation swap(Rule next) {
        rule = next;
        return detect();
    }

    Simulation leaseReachedBy(String names) {
        reachesLease = names::contains;
        return this;
    }

    Simulation withoutCommits() {
        canCommit = name -> false;
        return this;
    }

    Simulation heal(String told, String winner) {
        host(told).resolver.heal(winner);
        return notice(told);
    }

    Simulation waitLong() {
        return pass(LONG_ENOUGH);
    }

    Simulation pass(long millis) {
        long end = now + millis;
        while (now < end) {
            now = running.values().stream()
                    .filter(host -> !host.frozen)
                    .mapToLong(host -> host.standing().askAgainAt())
                    .reduce(end, Math::min);
            running.values().stream()
                    .filter(host -> host.standing().askAgainAt() <= now)
                    .forEach(withNews::add);
            settle();
        }
        return this;
    }

    Standing standing(String name) {
        return host(name).standing();
    }

    String serving() {
        return those(standing -> standing.state() == State.SERVING);
    }

    String inStance(Stance stance) {
        return those(standing -> standing.stance() == stance);
    }

    String those(Predicate<Standing> wanted) {
        return String.join(
                "",
                running.keySet().stream()
                        .filter(name -> wanted.test(standing(name)))
                        .toList());
    }

    /** The nodes that stopped serving at any moment. */
    String everStopped() {
        return String.join("", everStopped);
    }

    Set<String> downed() {
        return committed.names();
    }

    /** Whether the nodes all have working links to each other. */
    boolean areOneSide(String names) {
        return letters(names).stream()
                .allMatch(from -> letters(names).stream().allMatch(to -> from.equals(to) || linked(from, to)));
    }

    private Simulation detect() {
        return notice(String.join("", running.keySet()));
    }

    private Simulation settle() {
        for (int steps = 0; !withNews.isEmpty(); steps++) {
            if (steps > 10_000) {
                throw new AssertionError("the reports never settle");
            }
            Host host = withNews.iterator().next();
            withNews.remove(host);
            if (!host.frozen) {
                step(host);
            }
        }
        return this;
    }

    private void step(Host host) {
        Standing before = host.standing;
        Standing after =
                host.resolver.step(now, new Situation(host.known, host.downed, host.reached, host.reports), rule);
        host.standing = after;
        if (after.askAgainAt() <= now) {
            throw new AssertionError(host.name + " asks to be called in the past");
        }
        if (before != null && before.state() == State.SERVING && after.state() != State.SERVING) {
            everStopped.add(host.name);
        }
        if (before == null || !before.report().equals(after.report())) {
            Report sent = Report.decode(after.report().encode());
            for (Host peer : peers(host)) {
                peer.reports.put(host.name, sent);
                withNews.add(peer);
            }
        }
        after.lease().ifPresent(claim -> answer(host, claim));
        if (after.away().isEmpty()) {
            leaseHolders = Set.of();
        }
        after.toCommit().ifPresent(downed -> commit(host, downed));
    }

    private void answer(Host host, LeaseClaim claim) {
        if (claim.id() == host.lastClaim) {
            return;
        }
        host.lastClaim = claim.id();
        Set<String> side = host.standing().side();
        boolean granted =
                reachesLease.test(host.name) && (leaseHolders.isEmpty() || !Collections.disjoint(leaseHolders, side));
        if (granted) {
            leaseHolders = side;
        }
        host.resolver.leaseAnswered(claim.id(), granted);
        withNews.add(host);
    }

    private void commit(Host host, Downed downed) {
        if (canCommit.test(host.name) && downed.version() == committed.version() + 1) {
            committed = downed;
            List<Host> told = new ArrayList<>(peers(host));
            told.add(host);
            told.forEach(each -> each.downed = downed);
            withNews.addAll(told);
        }
    }

    private List<Host> peers(Host host) {
        return running.values().stream()
                .filter(peer -> linked(host.name, peer.name))
                .toList();
    }

    private boolean linked(String from, String to) {
        return !from.equals(to) && !cuts.contains(Set.of(from, to));
    }

    private Host host(String name) {
        return Objects.requireNonNull(running.get(name), name);
    }
}
