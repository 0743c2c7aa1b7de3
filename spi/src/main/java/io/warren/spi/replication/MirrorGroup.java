package io.warren.spi.replication;

import java.util.List;
import java.util.UUID;

/**
 * One spell in which a queue is mirrored.
 *
 * @param log the id of each node's local log
 * @param founders the ids of the nodes that it began on, with its first master first
 * @param queue how to name the queue to an operator
 */
public record MirrorGroup(UUID id, UUID log, List<UUID> founders, String virtualHost, String queue) {}
