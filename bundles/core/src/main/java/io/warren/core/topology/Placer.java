package io.warren.core.topology;

import io.warren.api.message.FieldTable;
import io.warren.core.host.Placement;
import io.warren.spi.replication.MirrorProvider;

/** Chooses the nodes of each new queue that is not exclusive. Called on the catalog's thread. */
public interface Placer {
    Placement place(FieldTable effectiveArguments, boolean replicated);

    Placement placeMirrored(FieldTable effectiveArguments, MirrorProvider provider);
}
