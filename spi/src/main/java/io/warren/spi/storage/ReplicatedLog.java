package io.warren.spi.storage;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A sequence of {@link Batch batches}, each of which adds items, removes items and sets notes. The leader decides what goes
 * into a batch; a replica only applies it, so a provider can copy and compact a log without understanding it.
 *
 * <p><b>Threads.</b> Only the owner's thread calls these methods, and none of them blocks. Callbacks run later, through the
 * owner's executor, never from inside the call.
 *
 * <p><b>Durability.</b> A batch is committed once it is synced on as many disks as the provider promises. A crash keeps every
 * committed batch, and of the others a prefix, each batch whole or not at all.
 */
@ConsumerType
public interface ReplicatedLog {
    /** An item up to this size is read even if it exceeds what was asked for. */
    int SMALL_ITEM_BYTES = 16 * 1024;
    /**
     * Appends a batch, which now belongs to the log. Only the leader may. The log does not limit what waits to be committed:
     * its owner holds back whoever feeds it.
     *
     * @return the batch's index, which is above zero and above that of every earlier batch since the log was opened
     */
    long append(Batch batch);

    /**
     * Reads live items with keys from {@code first} to {@code last} inclusive, in order of key, as of a moment after every
     * earlier append. It stops once it has {@code maxBytes}, and before an item of over {@link #SMALL_ITEM_BYTES} that would
     * take it past them, so a reader is never surprised by how much memory it gets. If an item cannot be read whole, the
     * listener hears {@link LogListener#failed} and {@code result} is not called.
     */
    void read(long first, long last, int maxBytes, Consumer<ReadResult> result);

    /** Describes the log as of a moment after every earlier append. */
    void snapshot(Consumer<Manifest> result);

    /** Whether another node can take over. If so, its owner logs everything and acts only on what is committed. It changes when mirroring begins or ends, and the owner is then flushed. */
    boolean isReplicated();

    /** Lets go of the log. What was appended is still stored, but no callback runs after this call. */
    void close();
}
