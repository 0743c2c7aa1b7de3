package io.warren.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import io.microraft.impl.log.RaftLog;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.PreVoteResponse;
import io.microraft.model.message.RaftMessage;
import io.warren.simulator.FakeDisk;
import io.warren.simulator.World;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the adapter counts on, and MicroRaft does not promise. Messages are carried by hand, and no disk ever syncs. */
class MicroRaftTest {
    private static final int SNAPSHOT_ENTRIES = 30;

    private final List<Consensus> group = new ArrayList<>();
    private List<UUID> ids;
    private Consensus leader;

    @Test
    void countsTheLeadersCopyOnlyWhenToldTo() {
        found(3);

        exchangeWith(1);
        assertThat(leader.commitIndex()).isZero();

        countLeadersCopy();
        assertThat(leader.commitIndex()).isOne();
    }

    @Test
    void commitsWithoutTheLeadersCopy() {
        found(3);

        exchangeWith(1);
        exchangeWith(2);

        assertThat(leader.commitIndex()).isOne();
    }

    @Test
    void commitsWithHalfOfAnEvenGroup() {
        found(4);

        exchangeWith(1);
        countLeadersCopy();

        assertThat(leader.commitIndex()).isOne();
        assertThat(leader.state().leaderElectionQuorumSize()).isEqualTo(3);
    }

    @Test
    void hasOneAppendUnderWayToEachFollower() {
        found(3);
        exchangeWith(1);
        leader.outgoing.clear();

        leader.node().replicate(Change.NOTHING);
        leader.node().replicate(Change.NOTHING);

        assertThat(take(leader, 1)).hasSize(1);
        assertThat(take(leader, 2)).isEmpty();
    }

    @Test
    void numbersEveryAppendButTheNewsOfACommit() {
        found(3);
        assertThat(take(leader, 2)).singleElement().matches(append -> sequenceOf(append) > 0);
        countLeadersCopy();

        exchangeWith(1);

        assertThat(take(leader, 1)).isNotEmpty().allMatch(append -> sequenceOf(append) == 0);
    }

    @Test
    void refusesVotesUntilItStopsTrustingItsLeader() {
        found(3);
        exchangeWith(1);
        exchangeWith(2);
        assertThat(isBackedBy(2, 1)).isFalse();

        group.get(1).standBy();

        assertThat(isBackedBy(2, 1)).isTrue();
    }

    @Test
    void takesASnapshotAtEverySoManyEntriesAndKeepsATenth() {
        found(1);
        RaftLog log = leader.state().log();
        while (leader.lastIndex() < SNAPSHOT_ENTRIES) {
            countLeadersCopy();
            assertThat(log.snapshotIndex()).isZero();
            leader.node().replicate(Change.NOTHING);
        }

        countLeadersCopy();

        assertThat(log.snapshotIndex()).isEqualTo(SNAPSHOT_ENTRIES);
        assertThat(RaftLog.getMaxLogEntryCountToKeepAfterSnapshot(SNAPSHOT_ENTRIES))
                .isEqualTo(SNAPSHOT_ENTRIES / 10);
    }

    private void found(int size) {
        World world = new World(1);
        UUID log = world.newId();
        ids = Stream.generate(world::newId).limit(size).toList();
        for (UUID id : ids) {
            Ledger ledger = new Ledger(new FakeDisk(world).open(log, Runnable::run, null));
            LogStore store = new LogStore(ledger, new Manifest(new KeyRanges(), List.of()), ids);
            store.identity.begin(Endpoint.founder(id), 0, null);
            group.add(new Consensus(log, store, new Limits(SNAPSHOT_ENTRIES, 1, 1, 1), world.random));
        }
        leader = group.get(0);
        if (!leader.isLeader()) {
            leader.state().toCandidate();
            leader.node().toLeader();
        }
    }

    private void countLeadersCopy() {
        leader.state().leaderState().flushedLogIndex(leader.lastIndex());
        leader.node().tryAdvanceCommitIndex();
    }

    private void exchangeWith(int follower) {
        take(leader, follower).forEach(group.get(follower)::handle);
        take(group.get(follower), 0).forEach(leader::handle);
    }

    private boolean isBackedBy(int candidate, int voter) {
        group.get(candidate).standBy();
        group.get(candidate).node().runPreVote();
        take(group.get(candidate), voter).forEach(group.get(voter)::handle);
        return ((PreVoteResponse) take(group.get(voter), candidate).get(0)).isGranted();
    }

    private List<RaftMessage> take(Consensus sender, int receiver) {
        List<Consensus.Outgoing> taken = sender.outgoing.stream()
                .filter(sent -> sent.to().node().equals(ids.get(receiver)))
                .toList();
        sender.outgoing.removeAll(taken);
        return taken.stream().map(Consensus.Outgoing::message).toList();
    }

    private static long sequenceOf(RaftMessage append) {
        return ((AppendEntriesRequest) append).getFlowControlSequenceNumber();
    }
}
