package io.warren.curator.roster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Chooses who votes in the embedded ensemble: an odd number of disc nodes, five at most, with as few changes as can be. */
final class Voters {
    private static final int MOST = 5;

    /** Best first. A voter that is down keeps its place, so that a restart changes nothing. */
    enum Fitness {
        VOTING,
        VOTER_AWAY,
        CALLED,
        AVAILABLE,
        UNFIT
    }

    private Voters() {}

    /** Empty if nobody is fit. Among equals it spreads over zones, and then takes the oldest. */
    static List<Seat> choose(Roster roster, Function<Seat, Fitness> fitness) {
        List<Seat> candidates = new ArrayList<>(roster.seats());
        candidates.removeIf(seat -> !seat.staysOnDisc() || fitness.apply(seat) == Fitness.UNFIT);
        int possible = Math.min(MOST, candidates.size());
        int size = possible % 2 == 1 ? possible : possible - 1;

        List<Seat> chosen = new ArrayList<>();
        Comparator<Seat> best = Comparator.comparing(fitness)
                .thenComparingLong(seat -> inZoneOf(seat, chosen))
                .thenComparingLong(seat -> seat.member().joinNumber());
        while (chosen.size() < size) {
            Seat next = Collections.min(candidates, best);
            candidates.remove(next);
            chosen.add(next);
        }
        return chosen;
    }

    private static long inZoneOf(Seat seat, List<Seat> chosen) {
        return chosen.stream()
                .filter(other -> other.member().zone().equals(seat.member().zone()))
                .count();
    }
}
