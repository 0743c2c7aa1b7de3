package io.warren.spi.cluster;

import java.net.InetSocketAddress;
import java.util.UUID;

/**
 * A node.
 *
 * @param id its data folder's; a node that comes back empty has the same name and another id
 * @param address where its links listen, unresolved, since a name can mean different addresses in different places
 */
public record Peer(UUID id, String name, InetSocketAddress address) {}
