package io.warren.curator;

import io.warren.api.ReplyCode;
import io.warren.curator.formation.Formation;
import io.warren.curator.formation.Standing;
import io.warren.curator.formation.Visits;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Seat;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.UnreachableException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Judges, as a member, who may join and who may be removed. Calls block. */
final class Admissions implements Visits.Sponsor {
    private final Node node;
    private final Steward steward;
    private final Visits visits;

    Admissions(Node node, Steward steward) {
        this.node = node;
        this.steward = steward;
        this.visits = new Visits(node.links());
    }

    @Override
    public Roster admit(Standing applicant, boolean trial) {
        Tenure tenure = steward.openTenure();
        if (applicant.embedded() != tenure.roster().embedded()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    Formation.otherEnsemble(tenure.roster().embedded()));
        }
        Member newcomer = applicant.member();
        Optional<Member> namesake = namesake(tenure.roster(), newcomer);
        if (namesake.isPresent()) {
            requireGone(namesake.get(), tenure);
        }
        return tenure.directory().update(roster -> {
            if (!namesake(roster, newcomer).map(Member::id).equals(namesake.map(Member::id))
                    && roster.find(newcomer.id()).isEmpty()) {
                throw new UnreachableException("another node named " + newcomer.name() + " has just come or gone");
            }
            Roster after = roster.admit(newcomer).requireDiscNode();
            return trial ? roster : after;
        });
    }

    /** Whether a member answers this node. */
    boolean isRunning(Member member) {
        return occupant(member)
                .map(member.id()::equals)
                .orElseGet(() -> node.reachable().contains(member.id()));
    }

    private static Optional<Member> namesake(Roster roster, Member newcomer) {
        return roster.find(newcomer.name())
                .map(Seat::member)
                .filter(member -> !member.id().equals(newcomer.id()));
    }

    /** A member may be running out of this node's reach, unless another node has taken over its address. */
    private void requireGone(Member member, Tenure tenure) {
        Optional<UUID> occupant = occupant(member);
        if (occupant.filter(member.id()::equals).isPresent()) {
            throw ReplyCode.PRECONDITION_FAILED.because(Formation.nameTaken(member.name()));
        }
        if (occupant.isEmpty()
                && tenure.census()
                        .map(census -> census.present().containsKey(member.id()))
                        .orElse(true)) {
            throw new UnreachableException("the member named " + member.name() + " may still be running");
        }
    }

    /** The node of that name that answers at a member's address. */
    private Optional<UUID> occupant(Member member) {
        if (member.id().equals(node.self().id())) {
            return Optional.of(member.id());
        }
        return visits.surveyPeers(List.of(member.peer())).answers().stream()
                .map(answer -> answer.member().id())
                .findAny();
    }
}
