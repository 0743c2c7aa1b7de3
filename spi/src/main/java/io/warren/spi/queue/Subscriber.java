package io.warren.spi.queue;

import org.osgi.annotation.versioning.ProviderType;

/** A consumer. The broker keeps count of its prefetch and of its socket's backlog, so a queue only has to ask. */
@ProviderType
public interface Subscriber extends Recipient {
    /** Higher ones are served first. */
    long priority();

    /**
     * Claims room for one message, which the queue must then deliver. After a failure the queue does not ask again until
     * {@link Queue#resume}.
     */
    boolean claim();
}
