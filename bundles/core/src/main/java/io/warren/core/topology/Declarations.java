package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.MessageProperties;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueOwner;
import io.warren.core.host.QueueSpec;
import io.warren.spi.queue.Arguments;
import io.warren.spi.queue.InvalidArgumentException;
import io.warren.spi.queue.QueueType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a request to declare, bind or delete changes in one virtual host, or why it is refused. A redeclaration that
 * changes nothing is answered on the caller's thread; all else is decided on the catalog's.
 */
public final class Declarations {
    /** The queue argument that channels enforce, whatever the queue's type. */
    public static final String CONSUMER_TIMEOUT = "x-consumer-timeout";

    private static final String QUEUE_TYPE = "x-queue-type";

    private final Catalog catalog;
    private final VirtualHost host;

    public Declarations(Catalog catalog, VirtualHost host) {
        this.catalog = catalog;
        this.host = host;
    }

    public CompletableFuture<Void> declareExchange(ExchangeDefinition exchange) {
        if (planExchange(exchange).isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        return catalog.change(() -> planExchange(exchange));
    }

    private List<Change> planExchange(ExchangeDefinition wanted) {
        if (catalog.plugins().exchangeTypes().find(wanted.type()) == null) {
            throw ReplyCode.COMMAND_INVALID.because("invalid exchange type '" + wanted.type() + "'");
        }
        Names.checkNotDefaultExchange(wanted.name());
        Exchange existing = host.findExchange(wanted.name());
        if (existing == null) {
            Names.checkNotReserved("exchange", wanted.name());
            checkArguments("exchange", wanted.name(), () -> new Arguments(wanted.arguments()).name(Exchange.ALTERNATE));
            return List.of(new Change.AddExchange(host.name(), wanted));
        }
        ExchangeDefinition current = existing.definition();
        new Equivalence(existing)
                .of("type", wanted.type(), current.type())
                .of("durable", wanted.durable(), current.durable())
                .of("auto_delete", wanted.autoDelete(), current.autoDelete())
                .of("internal", wanted.internal(), current.internal())
                .ofArguments(List.of(Exchange.ALTERNATE), wanted.arguments(), current.arguments());
        return List.of();
    }

    public CompletableFuture<Void> deleteExchange(String name, boolean ifUnused) {
        Names.checkNotDefaultExchange(name);
        if (Names.isReserved(name)) {
            throw ReplyCode.ACCESS_REFUSED.because(
                    "deletion of system " + host.describe("exchange", name) + " not allowed");
        }
        return catalog.change(() -> {
            Exchange exchange = host.findExchange(name);
            if (exchange == null) {
                return List.of();
            }
            if (ifUnused && !exchange.bindings().isEmpty()) {
                throw ReplyCode.PRECONDITION_FAILED.because(exchange + " in use");
            }
            return new Removals(host).exchange(exchange);
        });
    }

    /** Gives the queue, new or not. An empty name has one generated. */
    public CompletableFuture<HostedQueue> declareQueue(QueueDefinition requested, QueueOwner client) {
        boolean generated = requested.name().isEmpty();
        QueueDefinition wanted = generated ? requested.named(Names.generate("amq.gen-")) : requested;
        HostedQueue existing = findEquivalent(wanted, client);
        if (existing != null) {
            return CompletableFuture.completedFuture(existing);
        }
        if (!generated) {
            Names.checkNotReserved("queue", wanted.name());
        }
        String type = typeOf(wanted);
        checkArguments("queue", wanted.name(), () -> {
            new Arguments(wanted.arguments()).number(CONSUMER_TIMEOUT, 1, MessageProperties.MAX_TIME_TO_LIVE);
            requireType(type).checkArguments(wanted.arguments());
        });
        return catalog.submit(() -> {
            HostedQueue meanwhile = findEquivalent(wanted, client);
            if (meanwhile != null) {
                return meanwhile;
            }
            QueueSpec spec = new QueueSpec(UUID.randomUUID(), wanted, type, wanted.exclusive() ? client : null);
            catalog.commit(List.of(new Change.AddQueue(host.name(), spec)));
            HostedQueue added = host.queue(wanted.name());
            var unused = added.reconcile();
            return added;
        });
    }

    private @Nullable HostedQueue findEquivalent(QueueDefinition wanted, QueueOwner client) {
        HostedQueue existing = host.findQueue(wanted.name());
        if (existing == null) {
            return null;
        }
        QueueDefinition current = existing.definition();
        existing.checkAccess(client);
        if (wanted.exclusive() != current.exclusive()) {
            throw existing.locked();
        }
        QueueType type = catalog.plugins().queueTypes().find(existing.spec().type());
        new Equivalence(existing)
                .of("durable", wanted.durable(), current.durable())
                .of("auto_delete", wanted.autoDelete(), current.autoDelete())
                .of(QUEUE_TYPE, typeOf(wanted), existing.spec().type())
                .ofArguments(type == null ? Set.of() : type.arguments(), wanted.arguments(), current.arguments());
        return existing;
    }

    private static String typeOf(QueueDefinition queue) {
        return Objects.toString(queue.arguments().get(QUEUE_TYPE), QueueType.DEFAULT);
    }

    private QueueType requireType(String name) {
        QueueType type = catalog.plugins().queueTypes().find(name);
        if (type == null) {
            throw new InvalidArgumentException(QUEUE_TYPE, "no plugin for queue type '" + name + "' is installed");
        }
        return type;
    }

    private void checkArguments(String kind, String name, Runnable check) {
        try {
            check.run();
        } catch (InvalidArgumentException e) {
            throw e.refusalFor(host.describe(kind, name));
        }
    }

    public CompletableFuture<Void> bind(Binding binding, QueueOwner client) {
        return catalog.change(() -> {
            checkEnds(binding, client);
            Exchange source = host.exchange(binding.source());
            if (binding.target() == Binding.Target.QUEUE) {
                host.queue(binding.destination());
            } else {
                host.exchange(binding.destination());
            }
            source.routing().type().checkBinding(binding);
            return source.bindings().contains(binding)
                    ? List.of()
                    : List.of(new Change.AddBinding(host.name(), binding));
        });
    }

    public CompletableFuture<Void> unbind(Binding binding, QueueOwner client) {
        return catalog.change(() -> {
            checkEnds(binding, client);
            Exchange source = host.findExchange(binding.source());
            return source != null && source.bindings().contains(binding)
                    ? new Removals(host).binding(binding)
                    : List.of();
        });
    }

    private void checkEnds(Binding binding, QueueOwner client) {
        Names.checkNotDefaultExchange(binding.source());
        if (binding.target() == Binding.Target.EXCHANGE) {
            Names.checkNotDefaultExchange(binding.destination());
            return;
        }
        HostedQueue queue = host.findQueue(binding.destination());
        if (queue != null) {
            queue.checkAccess(client);
        }
    }
}
