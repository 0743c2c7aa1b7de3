package io.warren.curator.singleton;

import io.warren.spi.cluster.UnreachableException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Decides when this node runs a singleton. Each name has one thread; calls may block, and throw {@link UnreachableException}. */
public interface Turns {
    /**
     * One run of a singleton.
     *
     * @param current never blocks; once it is false, the singleton must stop
     */
    record Turn(long fencingToken, BooleanSupplier current) {}

    /** The names that this node can run. It never blocks. */
    void offer(Set<String> names);

    /** Whether this node should try to take a turn. It never blocks. */
    boolean isDue(String name);

    Optional<Turn> take(String name);

    /** Says that the singleton is not running here, so that another node need not wait. */
    void release(String name);
}
