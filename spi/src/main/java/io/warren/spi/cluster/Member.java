package io.warren.spi.cluster;

import java.util.UUID;

/**
 * A node of the cluster, whether or not it is running.
 *
 * @param joinNumber lower for older members
 * @param zone empty if it names none
 * @param disc whether it keeps the definitions on disk, as opposed to a RAM node
 * @param drained whether it is in maintenance, and so to lead nothing
 */
public record Member(Peer peer, long joinNumber, String zone, boolean disc, boolean drained) {
    public UUID id() {
        return peer.id();
    }

    public String name() {
        return peer.name();
    }
}
