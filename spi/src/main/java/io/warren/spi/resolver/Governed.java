package io.warren.spi.resolver;

import io.warren.api.message.FieldTable;
import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ProviderType;

/** The broker, as the {@link Governor} sees it. Thread-safe; nothing blocks. */
@ProviderType
public interface Governed {
    /** How far the node has come since it started. */
    enum Progress {
        /** Its facts may be out of date, or missing. */
        BEHIND,
        /** It waits only for a ruling without an objection. */
        CAUGHT_UP,
        ADMITTED
    }

    Progress progress();

    int connections();

    /** What the cluster has committed under a name, from the node's own copy; empty if nothing. */
    FieldTable fact(String name);

    /**
     * Commits a fact for the whole cluster if it is still as expected, and says whether it did. The stage completes once every
     * node that can be reached has it, and fails with a {@link io.warren.api.BrokerException} without ZooKeeper's majority.
     */
    CompletionStage<Boolean> commit(String name, FieldTable expected, FieldTable next);

    void obey(Ruling ruling);
}
