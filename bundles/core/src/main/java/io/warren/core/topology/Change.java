package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.core.host.Placement;
import io.warren.core.host.QueueSpec;

/** One step in the history of the definitions. Applying the same steps in order gives the same definitions. */
public sealed interface Change {
    /** Adds an entry, or replaces the one with its key. */
    record Put<T>(Kind<T> kind, T entry) implements Change {
        public String describe() {
            return kind.describe(entry);
        }
    }

    /** Removing a virtual host takes its exchanges, queues and bindings with it. */
    record Remove<T>(Kind<T> kind, T entry) implements Change {
        public String describe() {
            return kind.describe(entry);
        }
    }

    /** A change to the exchanges, queues or bindings of one virtual host. */
    sealed interface Routing extends Change {
        String host();
    }

    record AddExchange(String host, ExchangeDefinition exchange) implements Routing {}

    /** Takes with it any bindings that are left, as those of other nodes' exclusive queues may be. */
    record RemoveExchange(String host, String name) implements Routing {}

    record AddQueue(String host, QueueSpec queue) implements Routing {}

    /** Takes with it any bindings that are left. */
    record RemoveQueue(String host, String name) implements Routing {}

    /** Sets how many copies a replicated queue should have. */
    record ResizeQueue(String host, String name, int copies) implements Routing {}

    /** Begins or ends the mirroring of a queue. */
    record PlaceQueue(String host, String name, Placement placement) implements Routing {}

    record AddBinding(String host, Binding binding) implements Routing {}

    record RemoveBinding(String host, Binding binding) implements Routing {}
}
