package io.warren.quorum;

import io.microraft.MembershipChangeMode;
import io.microraft.RaftEndpoint;
import io.microraft.model.groupop.UpdateRaftGroupMembersOp;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** Builds the bytes of a note or a frame. {@link Decoder} reads them back. */
final class Encoder {
    /** Each is written as its place here. */
    static final List<MembershipChangeMode> MODES = List.of(
            MembershipChangeMode.ADD_LEARNER,
            MembershipChangeMode.ADD_OR_PROMOTE_TO_FOLLOWER,
            MembershipChangeMode.REMOVE_MEMBER);

    private ByteBuffer buffer = ByteBuffer.allocate(128);

    Encoder putByte(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    Encoder putFlag(boolean value) {
        return putByte(value ? 1 : 0);
    }

    Encoder putInt(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    Encoder putLong(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    Encoder putArray(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
        return this;
    }

    Encoder putId(UUID id) {
        return putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }

    Encoder putEndpoint(RaftEndpoint endpoint) {
        return putId(Endpoint.nodeOf(endpoint)).putLong(((Endpoint) endpoint).incarnation());
    }

    Encoder putEndpoints(Collection<RaftEndpoint> endpoints) {
        putInt(endpoints.size());
        endpoints.forEach(this::putEndpoint);
        return this;
    }

    Encoder putKeys(KeyRanges keys) {
        putInt(keys.rangeCount());
        Keys.forEach(keys, (first, last) -> putLong(first).putLong(last));
        return this;
    }

    Encoder putNote(Note note) {
        return putByte(note.kind()).putLong(note.id()).putArray(note.value());
    }

    Encoder putNotes(Collection<Note> notes) {
        putInt(notes.size());
        notes.forEach(this::putNote);
        return this;
    }

    /** The operation of a log entry: a {@link Change}, or a change of members. */
    Encoder putOperation(Object operation) {
        if (operation instanceof Change change) {
            return putFlag(true).putArray(change.encoded);
        }
        UpdateRaftGroupMembersOp update = (UpdateRaftGroupMembersOp) operation;
        return putFlag(false)
                .putEndpoints(update.getMembers())
                .putEndpoints(update.getVotingMembers())
                .putEndpoint(update.getEndpoint())
                .putByte(MODES.indexOf(update.getMode()));
    }

    int size() {
        return buffer.position();
    }

    void writeTo(ByteSink sink) {
        sink.putBytes(buffer.array(), 0, size());
    }

    byte[] toArray() {
        return Arrays.copyOf(buffer.array(), size());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
        }
        return buffer;
    }
}
