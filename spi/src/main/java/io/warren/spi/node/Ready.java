package io.warren.spi.node;

import org.osgi.annotation.versioning.ProviderType;

/** A service that appears once the node has caught up with its cluster, or at once on a single node. Client protocols wait for it. */
@ProviderType
public interface Ready {}
