package io.warren.curator;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.curator.formation.Standing;
import io.warren.curator.formation.Survey;
import io.warren.curator.formation.Verdict;
import io.warren.curator.formation.Visits;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Seat;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.ClusterSettings.Seed;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An operator's changes of membership, one at a time. Each throws a {@link BrokerException} or an {@link UnreachableException}. */
final class Changes {
    private static final Logger LOG = LoggerFactory.getLogger(Changes.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A member that has crashed is present until its session ends. */
    private static final Duration SESSION_END = Duration.ofSeconds(10);

    private final Node node;
    private final Steward steward;
    private final Admissions admissions;

    Changes(Node node, Steward steward, Admissions admissions) {
        this.node = node;
        this.steward = steward;
        this.admissions = admissions;
    }

    /** Everything that could refuse it is asked first, since the node gives up its own cluster before it applies. */
    synchronized void join(String target, boolean disc) {
        Seed seed = seed(target);
        if (seed.name().equals(node.self().name())) {
            throw refusal("a node cannot join itself");
        }
        Roster own = steward.standing().roster();
        if (own != null && own.find(seed.name()).isPresent()) {
            return;
        }
        if (own != null && own.seats().size() > 1) {
            throw refusal("this node is in a cluster with other members; reset it first");
        }
        Visits visits = new Visits(node.links());
        Survey survey = visits.survey(List.of(seed));
        Standing sponsor =
                survey.answers().stream().findAny().orElseThrow(() -> refusal(String.join("; ", survey.problems())));
        Standing applicant = new Standing(node.asApplicant(disc), false, node.embedsEnsemble(), Set.of(), null);
        Verdict trial = visits.apply(new Peer(sponsor.member().id(), seed.name(), seed.address()), applicant, true);
        if (trial instanceof Verdict.Wait wait) {
            throw new UnreachableException(wait.reason());
        }
        if (trial instanceof Verdict.Refuse refused) {
            throw refusal(refused.reason());
        }
        startOver(List.of(seed), disc);
    }

    synchronized void reset(boolean force) {
        Roster own = steward.standing().roster();
        try {
            if (own != null && own.seats().size() > 1) {
                leave(steward.openTenure(), own, force);
            }
        } catch (BrokerException | UnreachableException e) {
            if (!force) {
                throw e;
            }
            LOG.warn("This node leaves its cluster without the others' knowledge: {}", e.getMessage());
        }
        startOver(List.of(), true);
    }

    synchronized void forget(String name) {
        Tenure tenure = steward.openTenure();
        Member member = tenure.directory()
                .update(UnaryOperator.identity())
                .find(name)
                .map(Seat::member)
                .orElseThrow(() -> ReplyCode.NOT_FOUND.because("no member of the cluster is named " + name));
        if (member.id().equals(node.self().id())) {
            throw refusal("a node cannot forget itself; reset it instead");
        }
        if (admissions.isRunning(member) || !steward.await(SESSION_END, () -> isAbsent(tenure, member))) {
            throw refusal(name + " is running; stop it first, or reset it");
        }
        awaitVoters(
                tenure,
                tenure.directory().update(roster -> roster.without(member.id()).requireDiscNode()));
    }

    /** A member may be serving out of this node's reach. */
    private static boolean isAbsent(Tenure tenure, Member member) {
        return tenure.census()
                .filter(census -> !census.present().containsKey(member.id()))
                .isPresent();
    }

    synchronized void changeType(boolean disc) {
        Tenure tenure = steward.openTenure();
        awaitVoters(tenure, changeOwnSeat(tenure, seat -> seat.withDisc(disc)));
    }

    synchronized void setDrained(boolean drained) {
        Tenure tenure = steward.openTenure();
        tenure.setDrained(true);
        changeOwnSeat(tenure, seat -> seat.withDrained(drained));
        tenure.setDrained(drained);
    }

    /** The node stays a member until it has handed over its vote, so that a crash half-way costs the cluster nothing. */
    private void leave(Tenure tenure, Roster known, boolean force) {
        UUID self = node.self().id();
        tenure.setLeaving(true);
        try {
            changeRoster(tenure, roster -> {
                if (!force && !staying(roster).containsAll(others(known))) {
                    // The queues could spare this node, but perhaps not both.
                    throw refusal("another node is leaving the cluster; try again once its replicas are replaced");
                }
                return roster.change(self, seat -> seat.withLeaving(true));
            });
            if (!steward.await(
                    PATIENCE,
                    () -> tenure.roster().find(self).filter(Seat::called).isEmpty())) {
                throw new UnreachableException("no running disc node has taken over this node's vote in ZooKeeper");
            }
            tenure.directory().update(roster -> roster.without(self).requireDiscNode());
        } catch (RuntimeException e) {
            tenure.setLeaving(false);
            throw e;
        }
    }

    private List<UUID> others(Roster roster) {
        return roster.seats().stream()
                .map(Seat::id)
                .filter(id -> !id.equals(node.self().id()))
                .toList();
    }

    private static List<UUID> staying(Roster roster) {
        return roster.seats().stream()
                .filter(seat -> !seat.leaving())
                .map(Seat::id)
                .toList();
    }

    private void startOver(List<Seed> seeds, boolean disc) {
        steward.startOver(seeds, disc);
        steward.await(PATIENCE, () -> steward.tenure().filter(Tenure::isOpen).isPresent());
        steward.openTenure();
    }

    private Roster changeOwnSeat(Tenure tenure, UnaryOperator<Seat> change) {
        return changeRoster(tenure, roster -> roster.change(node.self().id(), change));
    }

    private Roster changeRoster(Tenure tenure, UnaryOperator<Roster> change) {
        Roster changed =
                tenure.directory().update(roster -> change.apply(roster).requireDiscNode());
        if (!steward.await(PATIENCE, () -> tenure.roster().revision() >= changed.revision())) {
            throw new UnreachableException(
                    "the change was made, but " + tenure.session().absence());
        }
        return changed;
    }

    /** The operator may stop another node next. The change itself stands, even if the voters cannot follow it yet. */
    private void awaitVoters(Tenure tenure, Roster changed) {
        steward.await(
                PATIENCE,
                () -> tenure.census()
                        .filter(census -> census.roster().revision() >= changed.revision() && census.isSettled())
                        .isPresent());
    }

    private static Seed seed(String target) {
        try {
            return ClusterSettings.seed(target);
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
    }

    private static BrokerException refusal(String reason) {
        return ReplyCode.PRECONDITION_FAILED.because(reason);
    }
}
