package io.warren.spi.cluster;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The cluster's one history of definitions: entries numbered from one, of any size, which the log does not understand. Each node
 * calls it from one thread. Calls block, for a few seconds at most, and throw {@link UnreachableException} with the reason while
 * the cluster has not formed or has no majority.
 */
@ProviderType
public interface SharedLog {
    /**
     * A place in a history.
     *
     * @param history the id of its cluster
     * @param number of the last entry; zero before the first
     */
    record Position(UUID history, long number) {}

    /**
     * What a reader lacks.
     *
     * @param snapshot replaces all that the reader has, and comes before the entries; null if the entries follow on from the
     *     reader's position, or from the start if that is null or in another history
     * @param end the position after the entries
     * @param founder whether this node founded the cluster, and so is the one to write the first entry
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Tail(byte @Nullable [] snapshot, List<byte[]> entries, Position end, boolean founder) {}

    /** Everything after a position that was committed before this call. */
    Tail readAfter(@Nullable Position position);

    /**
     * Appends an entry if the log still ends at {@code end}, and says whether it did. A lost answer is found out, not guessed: it
     * throws if it cannot tell, with a message that says so.
     */
    boolean append(Position end, byte[] entry);

    /** Offers a snapshot that stands for the entries up to a position. It returns at once; the log stores it in its own time. */
    void compact(Position position, byte[] snapshot);

    /** Runs a brief action, on any thread, within about half a second of whenever {@link #readAfter} may have something new. */
    Registration watch(Runnable changed);
}
