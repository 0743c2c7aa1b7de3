package io.warren.quorum;

import io.microraft.MembershipChangeMode;
import io.microraft.model.groupop.UpdateRaftGroupMembersOp;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.util.List;

/** The bytes of a log entry's operation: a {@link Change}, or a change of members. */
final class Operations {
    /** Each is written as its place here. */
    private static final List<MembershipChangeMode> MODES = List.of(
            MembershipChangeMode.ADD_LEARNER,
            MembershipChangeMode.ADD_OR_PROMOTE_TO_FOLLOWER,
            MembershipChangeMode.REMOVE_MEMBER);

    private Operations() {}

    static Encoder write(Encoder out, Object operation) {
        if (operation instanceof Change change) {
            return out.putFlag(true).putArray(change.encoded);
        }
        UpdateRaftGroupMembersOp update = (UpdateRaftGroupMembersOp) operation;
        out.putFlag(false)
                .putList(update.getMembers(), Endpoint::write)
                .putList(update.getVotingMembers(), Endpoint::write);
        return Endpoint.write(out, update.getEndpoint()).putByte(MODES.indexOf(update.getMode()));
    }

    static Object read(Decoder in) {
        if (in.getFlag()) {
            return Change.decode(in.getArray());
        }
        return Messages.MODELS
                .createUpdateRaftGroupMembersOpBuilder()
                .setMembers(in.getList(Endpoint::read))
                .setVotingMembers(in.getList(Endpoint::read))
                .setEndpoint(Endpoint.read(in))
                .setMode(MODES.get(in.getByte()))
                .build();
    }
}
