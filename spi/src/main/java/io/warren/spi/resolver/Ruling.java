package io.warren.spi.resolver;

import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a node is to do, until the next ruling.
 *
 * @param objection why it may not serve clients; null if it may
 * @param apart whether it is to serve without waiting to catch up, as its side may lack ZooKeeper
 * @param stopped the other members that may not serve, as far as they have said
 */
public record Ruling(@Nullable String objection, boolean apart, Set<UUID> stopped) {
    public static final Ruling SERVE = new Ruling(null, false, Set.of());
}
