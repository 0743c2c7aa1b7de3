package io.warren.resolver.logic;

/**
 * A wish to hold the lease of the node's data centre. It is to be granted if the lease is free, or held under the same name.
 *
 * @param id for {@link Resolver#leaseAnswered}; a new one asks anew
 * @param holder the name under which every node of the side asks
 */
public record LeaseClaim(long id, String holder) {}
