package io.warren.spi.election;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Keeps the {@link Mandate} of each group, with one order of changes for the whole cluster. Registered as a service on a node that
 * has a cluster.
 *
 * <p><b>Threads.</b> Thread-safe; no method blocks. Stages complete on any thread, which they must not block, and within a few
 * seconds. They fail with an {@link io.warren.spi.cluster.UnreachableException} if the store cannot be reached.
 *
 * <p><b>Durability.</b> A mandate that a stage has given is committed, and was the latest at some moment after the call.
 */
@ConsumerType
public interface Elections {
    /** Empty if the group still has the mandate that it was founded with. */
    CompletionStage<Optional<Mandate>> read(UUID group);

    /**
     * Stores a mandate if its version is the next, and gives what is stored afterwards: that very mandate, or whichever came first.
     * After a failure the change may have been made, or may yet be; proposing the same again is how to find out.
     *
     * @return empty if the group has been forgotten
     */
    CompletionStage<Optional<Mandate>> propose(UUID group, Mandate next);

    /** Lets go of a group that no longer exists, if the store can be reached. */
    void forget(UUID group);
}
