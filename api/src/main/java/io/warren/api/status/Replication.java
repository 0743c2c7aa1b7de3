package io.warren.api.status;

import org.jspecify.annotations.Nullable;

/** The copies of a queue that can have several. */
public sealed interface Replication permits GroupInfo, MirroringInfo {
    /** The name of the node that runs the queue, or null if none is known to. */
    @Nullable
    String leader();
}
