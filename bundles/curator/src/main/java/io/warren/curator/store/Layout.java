package io.warren.curator.store;

import io.warren.curator.roster.Wire;
import java.io.DataInput;
import java.util.List;

/** The children of a cluster's root, whose own data is the roster. */
final class Layout {
    /** An ephemeral child for each running member. */
    static final String PRESENT = "present";

    static final String COORDINATOR = "coordinator";
    static final String SINGLETONS = "singletons";

    /** Its version is the number of the last entry. */
    static final String HEAD = "head";

    /** A child for each entry. Its data is the number up to which they have been deleted. */
    static final String ENTRIES = "entries";

    /** Its data is the number that the snapshot stands for, and the snapshot. */
    static final String SNAPSHOT = "snapshot";

    /** The parts of large entries and snapshots. */
    static final String CHUNKS = "chunks";

    /** A child for each mirrored queue whose master or mirrors have ever changed. */
    static final String MANDATES = "mandates";

    /** Its data is the side that holds the lease. It is created when it is first asked for. */
    static final String LEASE = "lease";

    static final List<String> ALL =
            List.of(PRESENT, COORDINATOR, SINGLETONS, HEAD, ENTRIES, SNAPSHOT, CHUNKS, MANDATES);

    private Layout() {}

    /** The number at the start of a node's data; zero if it has none yet. */
    static long number(byte[] data) {
        return data.length == 0 ? 0 : Wire.decode(data, DataInput::readLong);
    }
}
