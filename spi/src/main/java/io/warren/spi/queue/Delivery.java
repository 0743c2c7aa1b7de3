package io.warren.spi.queue;

import org.osgi.annotation.versioning.ConsumerType;

/** A queue's own handle on a message that it has delivered. The broker only hands it back to {@link Queue#settle}. */
@ConsumerType
public interface Delivery {}
