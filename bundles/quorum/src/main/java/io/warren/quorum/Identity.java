package io.warren.quorum;

import static java.util.Objects.requireNonNull;

import io.microraft.RaftEndpoint;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.StorageException;
import org.jspecify.annotations.Nullable;

/** Which replica of a log this node is, and what it has promised. It outlives the replica as a tombstone. */
final class Identity {
    private static final int FORMAT = 1;

    private final Ledger ledger;
    private @Nullable Endpoint endpoint;
    private boolean removed;
    private int term;
    private @Nullable RaftEndpoint vote;

    Identity(Ledger ledger, Manifest manifest) {
        this.ledger = ledger;
        Shelf.IDENTITY.forEach(manifest, (id, in) -> {
            int format = in.getByte();
            if (format != FORMAT) {
                throw new StorageException("it has format " + format + ", and this release reads " + FORMAT);
            }
            endpoint = Endpoint.read(in);
            removed = in.getFlag();
            term = in.getInt();
            vote = in.getFlag() ? Endpoint.read(in) : null;
        });
    }

    /** Null if this node has never had a copy. */
    @Nullable
    Endpoint endpoint() {
        return endpoint;
    }

    boolean isRemoved() {
        return removed;
    }

    int term() {
        return term;
    }

    @Nullable
    RaftEndpoint vote() {
        return vote;
    }

    /** Whether a leader that addresses this incarnation knows better than this node which replica it is. */
    boolean yieldsTo(long incarnation, int leadersTerm) {
        return incarnation > Endpoint.FOUNDER
                && leadersTerm >= term
                && (endpoint == null || endpoint.incarnation() != incarnation);
    }

    void begin(Endpoint newEndpoint, int firstTerm, @Nullable RaftEndpoint firstVote) {
        endpoint = newEndpoint;
        removed = false;
        promise(firstTerm, firstVote);
    }

    /** @param termOfNews that of the member that reported the removal */
    void end(int termOfNews) {
        removed = true;
        promise(termOfNews, null);
    }

    void promise(int newTerm, @Nullable RaftEndpoint newVote) {
        term = newTerm;
        vote = newVote;
        Encoder out = Endpoint.write(new Encoder().putByte(FORMAT), requireNonNull(endpoint));
        out.putFlag(removed).putInt(term).putFlag(newVote != null);
        if (newVote != null) {
            Endpoint.write(out, newVote);
        }
        ledger.urgently().set(Shelf.IDENTITY.note(0, out));
    }
}
