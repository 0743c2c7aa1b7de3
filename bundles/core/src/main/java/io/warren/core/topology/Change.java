package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.core.host.QueueSpec;

/** One step in the history of the definitions. Applying the same steps in order gives the same definitions. */
sealed interface Change {
    String host();

    record AddHost(String host) implements Change {}

    record AddExchange(String host, ExchangeDefinition exchange) implements Change {}

    /** Comes after the removal of its bindings. */
    record RemoveExchange(String host, String name) implements Change {}

    record AddQueue(String host, QueueSpec queue) implements Change {}

    /** Comes after the removal of its bindings. */
    record RemoveQueue(String host, String name) implements Change {}

    record AddBinding(String host, Binding binding) implements Change {}

    record RemoveBinding(String host, Binding binding) implements Change {}
}
