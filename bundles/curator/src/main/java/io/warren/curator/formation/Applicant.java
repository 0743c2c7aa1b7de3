package io.warren.curator.formation;

import io.warren.curator.roster.CannotContinueException;
import io.warren.curator.roster.Roster;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.ClusterSettings.Seed;
import java.util.List;
import java.util.UUID;

/** A node in no cluster, looking for one. */
public final class Applicant {
    private final Visits visits;
    private final Standing standing;
    private final List<Seed> others;

    public Applicant(Visits visits, Standing standing, List<Seed> seeds) {
        this.visits = visits;
        this.standing = standing;
        Peer self = standing.member().peer();
        // Its own name at another port is visited too, as a namesake may be there.
        this.others = seeds.stream()
                .filter(seed -> !seed.equals(new Seed(self.name(), self.address())))
                .distinct()
                .toList();
    }

    public Standing standing() {
        return standing;
    }

    /**
     * One attempt, which gives the roster to enter.
     *
     * @throws UnreachableException with the reason to wait
     * @throws CannotContinueException if it is refused
     */
    public Roster seek() {
        Survey survey = survey();
        Verdict verdict = Formation.decide(standing, survey);
        if (verdict instanceof Verdict.Found found) {
            // Answers come at different moments. If a second round agrees, all were true at once.
            if (!survey().equals(survey)) {
                throw new UnreachableException("the listed nodes are changing");
            }
            return Roster.propose(UUID.randomUUID(), standing.embedded(), found.founders());
        }
        if (verdict instanceof Verdict.Apply apply) {
            for (Peer sponsor : apply.sponsors()) {
                verdict = visits.apply(sponsor, standing, false);
                if (!(verdict instanceof Verdict.Wait)) {
                    break;
                }
            }
        }
        if (verdict instanceof Verdict.Wait wait) {
            throw new UnreachableException(wait.reason());
        }
        if (verdict instanceof Verdict.Refuse refusal) {
            throw new CannotContinueException(refusal.reason());
        }
        return ((Verdict.Enter) verdict).roster();
    }

    /**
     * For a node that is its cluster's only member. Clients would take it for part of the cluster that its list names.
     *
     * @throws CannotContinueException if a listed node is in another cluster
     */
    public void requireNoOtherCluster(UUID own) {
        for (Standing other : survey().answers()) {
            Roster theirs = other.roster();
            if (theirs != null
                    && !theirs.cluster().equals(own)
                    && theirs.seats().size() > 1) {
                throw new CannotContinueException("this node and the listed node " + other.name()
                        + " belong to different clusters; empty its data folder to join them, or start it without"
                        + " the list of nodes");
            }
        }
    }

    /** A forwarded port may lead back to this node, which is no namesake. */
    private Survey survey() {
        Survey all = visits.survey(others);
        return new Survey(
                all.answers().stream()
                        .filter(node ->
                                !node.member().id().equals(standing.member().id()))
                        .toList(),
                all.problems());
    }
}
