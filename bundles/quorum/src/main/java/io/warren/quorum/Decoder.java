package io.warren.quorum;

import io.microraft.RaftEndpoint;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Reads what an {@link Encoder} wrote. */
final class Decoder {
    private final ByteBuffer in;

    /** @param in a heap buffer that nobody changes */
    Decoder(ByteBuffer in) {
        this.in = in;
    }

    Decoder(byte[] bytes) {
        this(ByteBuffer.wrap(bytes));
    }

    byte getByte() {
        return in.get();
    }

    boolean getFlag() {
        return in.get() != 0;
    }

    int getInt() {
        return in.getInt();
    }

    long getLong() {
        return in.getLong();
    }

    byte[] getArray() {
        byte[] bytes = new byte[getInt()];
        in.get(bytes);
        return bytes;
    }

    UUID getId() {
        return new UUID(getLong(), getLong());
    }

    Endpoint getEndpoint() {
        return new Endpoint(getId(), getLong());
    }

    List<RaftEndpoint> getEndpoints() {
        return getList(this::getEndpoint);
    }

    KeyRanges getKeys() {
        KeyRanges keys = new KeyRanges();
        for (int left = getInt(); left > 0; left--) {
            keys.add(getLong(), getLong());
        }
        return keys;
    }

    Note getNote() {
        return new Note(getByte(), getLong(), getArray());
    }

    Object getOperation() {
        if (getFlag()) {
            return Change.decode(getArray());
        }
        return Messages.MODELS
                .createUpdateRaftGroupMembersOpBuilder()
                .setMembers(getEndpoints())
                .setVotingMembers(getEndpoints())
                .setEndpoint(getEndpoint())
                .setMode(Encoder.MODES.get(getByte()))
                .build();
    }

    /** One of a {@link Frame}'s bodies, which stays where it is. */
    Item getBody() {
        long key = getLong();
        int size = getInt();
        int start = in.position();
        in.position(start + size);
        return new Slice(key, in.array(), in.arrayOffset() + start, size);
    }

    /** A count, and then that many elements. */
    <T> List<T> getList(Supplier<T> element) {
        return getList(getInt(), element);
    }

    <T> List<T> getList(int count, Supplier<T> element) {
        List<T> list = new ArrayList<>(Math.min(count, in.remaining()));
        for (int left = count; left > 0; left--) {
            list.add(element.get());
        }
        return list;
    }
}
