package io.warren.spi.queue;

import org.osgi.annotation.versioning.ProviderType;

/** A request for one message. It gets exactly one call of {@link #deliver} or {@link #empty}. */
@ProviderType
public interface Getter extends Recipient {
    /** Says how many ready messages are left, just before {@link #deliver}. */
    void remaining(long count);

    void empty();
}
