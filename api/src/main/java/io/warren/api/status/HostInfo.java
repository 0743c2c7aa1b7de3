package io.warren.api.status;

import io.warren.api.definition.VirtualHostDefinition;

/** A virtual host, and the totals of its queues and clients. */
public record HostInfo(VirtualHostDefinition definition, Depth depth, Counts counts) {}
