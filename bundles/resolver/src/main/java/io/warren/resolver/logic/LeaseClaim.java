package io.warren.resolver.logic;

/**
 * A request for the lease of the node's data centre, on behalf of its side.
 *
 * @param id for {@link Resolver#leaseAnswered}; a new one asks anew
 */
public record LeaseClaim(long id) {}
