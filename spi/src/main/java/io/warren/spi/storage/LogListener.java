package io.warren.spi.storage;

import org.osgi.annotation.versioning.ConsumerType;

/** Hears what happens to a log, on its owner's thread. Methods must not block. */
@ConsumerType
public interface LogListener {
    /** This node leads in {@code epoch}, starting from {@code manifest}, which now belongs to the listener. */
    void leading(long epoch, Manifest manifest);

    /** This node no longer leads. The outcome of batches that were not reported committed is unknown. */
    void deposed(long epoch);

    /** Every batch up to and including {@code index} is committed. */
    void committed(long index);

    /** The log can no longer be used. The outcome of batches that were not reported committed is unknown. */
    void failed(StorageException cause);
}
