package io.warren.spi.queue;

import java.util.Set;

/**
 * How one attempt to forward a message ended.
 *
 * @param complete whether every queue that it was routed to has it
 * @param holders the names of the queues that took it
 * @param doubtful whether a queue failed, and may have it all the same
 */
public record Forwarded(boolean complete, Set<String> holders, boolean doubtful) {}
