package io.warren.quorum;

import io.microraft.RaftEndpoint;
import io.microraft.model.log.RaftGroupMembersView;
import io.microraft.model.log.SnapshotEntry;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.util.Collection;
import java.util.List;

/** Where a replica's log begins. The state at that point is in {@link Bodies} and {@link OwnerNotes}. */
record Snapshot(long index, int term, RaftGroupMembersView members) {
    static Snapshot read(Decoder in) {
        return new Snapshot(
                in.getLong(),
                in.getInt(),
                members(in.getLong(), in.getList(Endpoint::read), in.getList(Endpoint::read)));
    }

    static RaftGroupMembersView members(long index, Collection<RaftEndpoint> all, Collection<RaftEndpoint> voters) {
        return Messages.MODELS
                .createRaftGroupMembersViewBuilder()
                .setLogIndex(index)
                .setMembers(all)
                .setVotingMembers(voters)
                .build();
    }

    Encoder writeTo(Encoder out) {
        return out.putLong(index)
                .putInt(term)
                .putLong(members.getLogIndex())
                .putList(members.getMembers(), Endpoint::write)
                .putList(members.getVotingMembers(), Endpoint::write);
    }

    SnapshotEntry toEntry() {
        return Messages.MODELS
                .createSnapshotEntryBuilder()
                .setIndex(index)
                .setTerm(term)
                .setGroupMembersView(members)
                .setSnapshotChunks(List.of())
                .build();
    }
}
