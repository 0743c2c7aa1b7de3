package io.warren.api.admin;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.InHost;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.Role;
import io.warren.api.status.ExchangeInfo;
import io.warren.api.status.QueueInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Exchanges, queues and bindings. Seeing them needs a permission in their virtual host, or {@link Role#MONITORING}. Changing them
 * follows the rules and permissions of AMQP, except that deleting something that is missing is NOT_FOUND.
 */
@ProviderType
public interface TopologyAdmin {
    List<ExchangeInfo> exchanges(@Nullable String virtualHost);

    ExchangeInfo exchange(String virtualHost, String name);

    boolean declareExchange(String virtualHost, ExchangeDefinition exchange);

    void deleteExchange(String virtualHost, String name, boolean ifUnused);

    List<QueueInfo> queues(@Nullable String virtualHost);

    QueueInfo queue(String virtualHost, String name);

    boolean declareQueue(String virtualHost, QueueDefinition queue);

    /** Gives the number of messages that were ready. */
    long deleteQueue(String virtualHost, String name, boolean ifUnused, boolean ifEmpty);

    /** Gives the number of messages that were removed. */
    long purgeQueue(String virtualHost, String name);

    /** Includes each queue's implicit binding to the default exchange. */
    List<InHost<Binding>> bindings(@Nullable String virtualHost);

    /** The bindings to one queue, its implicit one first, or to one exchange. */
    List<Binding> bindingsTo(String virtualHost, Binding.Target target, String destination);

    List<Binding> bindingsFrom(String virtualHost, String exchange);

    void bind(String virtualHost, Binding binding);

    void unbind(String virtualHost, Binding binding);
}
