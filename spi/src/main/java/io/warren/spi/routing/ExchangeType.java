package io.warren.spi.routing;

import io.warren.api.BrokerException;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A kind of exchange. Registered as a service. Methods may be called on any thread and must not block.
 *
 * <p><b>Durability.</b> A type stores nothing. The broker keeps the bindings, and gives them to a new router after a restart
 * or when the type is replaced.
 *
 * <p><b>Leaving.</b> Its exchanges and their bindings stay. Until it returns, a publish that reaches one of them is refused; it
 * never counts as unroutable.
 */
@ConsumerType
public interface ExchangeType {
    /** The name that declarations use, such as {@code topic}. */
    String name();

    /** Throws a {@link BrokerException} if an exchange of this type cannot have the binding. */
    default void checkBinding(Binding binding) {}

    /** Whether equal routing keys always lead to the same destinations, so that the broker may remember a route. */
    boolean routesByKeyAlone();

    /** A router without bindings. {@code D} is the broker's handle on a destination. */
    <D> Router<D> newRouter(ExchangeDefinition exchange);
}
