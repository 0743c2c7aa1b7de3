package io.warren.spi.replication;

import io.warren.api.message.FieldTable;
import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One node's part of a mirrored log. The queue's policy alone decides where the copies are, so changes of members are refused. In its
 * {@link #status()} the master comes first, then the mirrors that are in sync, eldest first, and then the others, which are not voters.
 */
@ConsumerType
public interface Mirror extends Replica {
    /** The queue's effective arguments have changed. */
    void configure(FieldTable arguments);

    /**
     * Has the master copy what they lack to its mirrors, whatever the policy says. The stage completes once all that can be reached
     * are in sync, and fails if the copying is cancelled or this node stops leading.
     */
    CompletionStage<Void> synchronise();

    /** Has the master stop copying until it is asked to, or a mirror is added or returns. It says whether any was under way. */
    boolean cancelSynchronisation();

    /** Closes a copy whose group has ended, for good. The local log is the caller's again. */
    void disband();
}
