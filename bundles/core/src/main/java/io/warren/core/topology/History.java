package io.warren.core.topology;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where changes to the definitions are put in order and kept. Used on the catalog's thread alone. */
sealed interface History permits LocalHistory, SharedHistory {
    /** Applies the node's own copy. */
    void recover();

    /** Applies whatever else there is, and says whether there are no definitions yet and this node is to make the first. */
    boolean catchUp();

    /**
     * Records changes, all or none, and applies them.
     *
     * @return completes once the other nodes that can be reached have applied them too
     * @throws OutrunException if they were decided on definitions that have since changed
     */
    CompletableFuture<Void> commit(List<Change> changes);

    /** Ends the time in which there were no definitions, even if there still are none. */
    void begin();

    void close();
}
