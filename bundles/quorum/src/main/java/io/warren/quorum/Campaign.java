package io.warren.quorum;

import io.microraft.RaftEndpoint;
import io.microraft.RaftRole;
import io.microraft.impl.state.RaftState;
import io.microraft.model.message.PreVoteResponse;
import io.microraft.model.message.RaftMessage;
import io.microraft.model.message.VoteResponse;
import io.warren.spi.replication.Worker;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a replica without a leader stands. A follower trusts its leader until the link closes or the leader says that it has
 * stopped, and refuses its vote meanwhile. Those that are left stand in the order of the members.
 */
final class Campaign {
    private static final long STAGGER_MILLIS = 25;
    private static final long RETRY_MILLIS = 50;

    /** The time that a candidate gets, from itself and from those that back it. */
    private static final long ELECTION_MILLIS = 300;

    private static final long RELUCTANCE_MILLIS = 600;
    private static final long FOUNDING_MILLIS = 1000;
    private static final long LONGEST_PAUSE_MILLIS = 3000;

    private final Member member;
    private final Consensus raft;
    private final Random random;
    private Worker.@Nullable Timer timer;
    private @Nullable Endpoint distrusted;
    private long notBefore;
    private int attempts;
    private int candidacies;
    private int termOfCandidacy;

    Campaign(Member member, Random random) {
        this.member = member;
        this.raft = member.raft;
        this.random = random;
    }

    void deferToFirstFounder() {
        notBefore = now() + FOUNDING_MILLIS;
    }

    void distrust(Endpoint leader) {
        distrusted = leader;
        raft.standBy();
    }

    /** Someone new can be asked. */
    void hasten() {
        attempts = 0;
        cancel();
    }

    void cancel() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    void receive(RaftMessage message) {
        raft.handle(message);
        // MicroRaft would ask again and again for a term that the others have left behind.
        if (message instanceof PreVoteResponse && raft.leader() == null && message.getTerm() > raft.term() + 1) {
            raft.state().toFollower(message.getTerm());
        }
    }

    /** A replica that backs another leaves it time to win. Of two that back each other, the later in the order gives way. */
    void sent(Endpoint receiver, RaftMessage message) {
        if (message instanceof PreVoteResponse answer && answer.isGranted()) {
            if (raft.state().preCandidateState() != null && rankOf(receiver) < rankOf(member.self)) {
                raft.standBy();
            }
            postpone(ELECTION_MILLIS);
        } else if (message instanceof VoteResponse answer && answer.isGranted()) {
            postpone(ELECTION_MILLIS);
        }
    }

    void observe() {
        if (raft.leader() != null) {
            hasten();
            distrusted = null;
            notBefore = 0;
            candidacies = 0;
            return;
        }
        if (raft.state().role() == RaftRole.CANDIDATE && termOfCandidacy != raft.term()) {
            termOfCandidacy = raft.term();
            postpone(backOff(ELECTION_MILLIS, candidacies++));
        }
        boolean alone =
                member.station.office.linkedNodes().isEmpty() && raft.state().leaderElectionQuorumSize() > 1;
        if (timer == null && !alone) {
            long pause = attempts == 0 ? rankOf(member.self) * STAGGER_MILLIS : backOff(RETRY_MILLIS, attempts - 1);
            long reluctance = member.replica.isReluctant() ? RELUCTANCE_MILLIS : 0;
            timer = member.schedule(Math.max(now(), notBefore) + pause + reluctance, this::stand);
        }
    }

    private void postpone(long millis) {
        notBefore = Math.max(notBefore, now() + millis);
        cancel();
    }

    private long backOff(long millis, int doublings) {
        long pause = Math.min(millis << Math.min(doublings, Byte.SIZE), LONGEST_PAUSE_MILLIS);
        return pause + random.nextLong(pause / 2);
    }

    /** How many voters that could stand come before one. */
    private int rankOf(Endpoint voter) {
        int rank = 0;
        for (RaftEndpoint other : raft.state().votingMembers()) {
            if (other.equals(voter)) {
                break;
            }
            if (!other.equals(distrusted) && isReachable(other)) {
                rank++;
            }
        }
        return rank;
    }

    private boolean isReachable(RaftEndpoint voter) {
        return voter.equals(member.self) || member.station.office.routeTo(Endpoint.nodeOf(voter)) != null;
    }

    private void stand() {
        timer = null;
        if (attempts++ > 0) {
            member.greet();
        }
        raft.makeRoom();
        RaftState state = raft.state();
        if (!state.isVotingMember(member.self)) {
            return;
        }
        raft.standBy();
        if (state.leaderElectionQuorumSize() == 1) {
            raft.node().toSingletonLeader();
        } else if (state.votingMembers().stream().filter(this::isReachable).count()
                >= state.leaderElectionQuorumSize()) {
            raft.node().runPreVote();
        }
    }

    private long now() {
        return member.station.worker.now();
    }
}
