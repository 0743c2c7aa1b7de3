package io.warren.curator.roster;

import io.warren.spi.cluster.Member;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cluster as ZooKeeper showed it at one time, and what follows from that. Every node draws the same conclusions. */
public record Census(Roster roster, Map<UUID, Presence> present, VoterConfig voters) {
    /** The one member that enters the coordinator's latch. */
    public Optional<UUID> dueToCoordinate() {
        return serving(presence -> true)
                .filter(member -> !member.drained())
                .map(Member::id)
                .findFirst();
    }

    public Optional<UUID> coordinator() {
        return having(Presence::coordinating).map(Seat::id).findFirst();
    }

    /** The oldest serving member that offers a singleton; one that is drained only if there is no other. */
    public Optional<UUID> dueToRun(String singleton) {
        return serving(presence -> presence.singletons().contains(singleton))
                .min(Comparator.comparing(Member::drained).thenComparingLong(Member::joinNumber))
                .map(Member::id);
    }

    /** A leader that has died is present until its session ends, so the latest epoch decides. */
    public Optional<Member> ensembleLeader() {
        long latest =
                present.values().stream().mapToLong(Presence::ledEpoch).max().orElse(0);
        return having(presence -> latest > 0 && presence.ledEpoch() == latest)
                .map(Seat::member)
                .findAny();
    }

    /** Whether the other voters among {@code reachable} fall short of a majority. Nobody depends on an only member. */
    public boolean dependsOn(UUID member, Set<UUID> reachable) {
        long others = roster.seats().stream()
                .filter(seat -> !seat.id().equals(member) && reachable.contains(seat.id()))
                .filter(seat -> voters.includes(seat) && isCaughtUp(seat))
                .count();
        return roster.seats().size() > 1
                && roster.find(member).filter(voters::includes).isPresent()
                && others <= voters.servers().size() / 2;
    }

    /**
     * Who should vote; nobody, with an existing ensemble.
     *
     * @param patient whether to count on members that have been called and have yet to appear
     */
    public List<Seat> dueToVote(boolean patient) {
        return roster.embedded() ? Voters.choose(roster, seat -> fitness(seat, patient)) : List.of();
    }

    /** The roster in which just the voters and those due to vote are called. */
    public Roster calling(List<Seat> due) {
        Roster after = roster;
        for (Seat seat : roster.seats()) {
            boolean called = due.contains(seat) || voters.includes(seat);
            after = after.change(seat.id(), same -> same.withServer(called, called ? same.serverId() : Seat.NO_SERVER));
        }
        return after;
    }

    /** The change of voters to make now, if one is needed and every newcomer has caught up. */
    public Optional<VoterConfig> nextVoters(List<Seat> due) {
        boolean ready = !due.isEmpty() && due.stream().allMatch(seat -> voters.includes(seat) || isCaughtUp(seat));
        return ready
                ? Optional.of(VoterConfig.of(due))
                        .filter(next -> !next.servers().equals(voters.servers()))
                : Optional.empty();
    }

    /** Whether those who should vote do, and nobody else. */
    public boolean isSettled() {
        List<Seat> due = dueToVote(false);
        return due.size() == voters.servers().size() && due.stream().allMatch(voters::includes);
    }

    public boolean isCaughtUp(Seat seat) {
        Presence presence = present.get(seat.id());
        return presence != null && seat.serverId() != Seat.NO_SERVER && presence.serverId() == seat.serverId();
    }

    private Voters.Fitness fitness(Seat seat, boolean patient) {
        boolean here = present.containsKey(seat.id());
        if (voters.includes(seat)) {
            return here ? Voters.Fitness.VOTING : Voters.Fitness.VOTER_AWAY;
        }
        if (seat.called() && (here || patient)) {
            return Voters.Fitness.CALLED;
        }
        return here ? Voters.Fitness.AVAILABLE : Voters.Fitness.UNFIT;
    }

    private Stream<Member> serving(Predicate<Presence> condition) {
        return having(condition.and(Presence::serving))
                .filter(seat -> !seat.leaving())
                .map(Seat::member);
    }

    private Stream<Seat> having(Predicate<Presence> condition) {
        return roster.seats().stream()
                .filter(seat -> Optional.ofNullable(present.get(seat.id()))
                        .filter(condition)
                        .isPresent());
    }
}
