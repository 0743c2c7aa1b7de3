package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.status.Event;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueSpec;
import io.warren.core.policy.CoreKeys;
import io.warren.spi.auth.Rights;
import io.warren.spi.queue.QueueType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one user's request to declare, bind or delete changes, or why it is refused. A redeclaration that changes nothing
 * is answered on the caller's thread; all else is decided on the catalog's.
 */
public final class Declarations {
    private static final String DEAD_LETTER_EXCHANGE = "x-dead-letter-exchange";

    /** A queue that was declared, and whether that made it. */
    public record Declared(HostedQueue queue, boolean created) {}

    private final Catalog catalog;
    private final VirtualHost host;
    private final Requester requester;

    public Declarations(Catalog catalog, Requester requester) {
        this.catalog = catalog;
        this.host = requester.host();
        this.requester = requester;
    }

    /** Says whether the exchange was created. */
    public CompletableFuture<Boolean> declareExchange(ExchangeDefinition requested) {
        ExchangeDefinition wanted = new ExchangeDefinition(
                Names.clean(requested.name()),
                requested.type(),
                requested.durable(),
                requested.autoDelete(),
                requested.internal(),
                requested.arguments());
        catalog.rules().exchangeType(wanted.type());
        Names.checkNotDefaultExchange(wanted.name());
        requester.checkExchange(Rights.Access.CONFIGURE, wanted.name());
        if (existsAlike(wanted)) {
            return CompletableFuture.completedFuture(false);
        }
        Names.checkNotReserved("exchange", wanted.name());
        catalog.rules().checkExchange(host.name(), wanted);
        CoreKeys.ALTERNATE_EXCHANGE.in(wanted.arguments()).ifPresent(alternate -> {
            requester.checkExchange(Rights.Access.READ, wanted.name());
            requester.checkExchange(Rights.Access.WRITE, alternate);
        });
        return change(() -> existsAlike(wanted) ? List.of() : List.of(new Change.AddExchange(host.name(), wanted)));
    }

    private boolean existsAlike(ExchangeDefinition wanted) {
        Exchange existing = host.findExchange(wanted.name());
        if (existing != null) {
            ExchangeDefinition current = existing.definition();
            new Equivalence(existing)
                    .of("type", wanted.type(), current.type())
                    .of("durable", wanted.durable(), current.durable())
                    .of("auto_delete", wanted.autoDelete(), current.autoDelete())
                    .of("internal", wanted.internal(), current.internal())
                    .ofArguments(
                            List.of(CoreKeys.ALTERNATE_EXCHANGE.effectiveName()),
                            wanted.arguments(),
                            current.arguments());
        }
        return existing != null;
    }

    /** Says whether the exchange was there. */
    public CompletableFuture<Boolean> deleteExchange(String name, boolean ifUnused) {
        Names.checkNotDefaultExchange(name);
        if (Names.isReserved(name)) {
            throw ReplyCode.ACCESS_REFUSED.because(
                    "deletion of system " + host.describe("exchange", name) + " not allowed");
        }
        requester.checkExchange(Rights.Access.CONFIGURE, name);
        return change(() -> {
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

    /** An empty name has one generated. */
    public CompletableFuture<Declared> declareQueue(QueueDefinition requested) {
        String name = Names.clean(requested.name());
        QueueDefinition wanted = requested.named(name.isEmpty() ? Names.generate("amq.gen-") : name);
        requester.checkQueue(Rights.Access.CONFIGURE, wanted.name());
        catalog.meter().add(Event.QUEUE_DECLARE, 1);
        HostedQueue existing = findAlike(wanted);
        if (existing != null) {
            return CompletableFuture.completedFuture(new Declared(existing, false));
        }
        Names.checkNotReserved("queue", name);
        QueueSpec spec = catalog.rules().specify(host.definition(), wanted, requester.owner());
        if (wanted.arguments().get(DEAD_LETTER_EXCHANGE) instanceof String exchange) {
            requester.checkQueue(Rights.Access.READ, wanted.name());
            requester.checkExchange(Rights.Access.WRITE, exchange);
        }
        return catalog.submit(() -> {
                    host.checkExists();
                    HostedQueue meanwhile = findAlike(wanted);
                    if (meanwhile != null) {
                        return new Declared(meanwhile, false);
                    }
                    DeclarationRules.checkQueueLimit(
                            host.definition(), wanted, host.queues().size());
                    List<Change> changes = new Removals(host)
                            .queues(host.findQueue(wanted.name()) == null ? List.of() : List.of(wanted.name()));
                    changes.add(new Change.AddQueue(host.name(), spec));
                    catalog.commit(changes);
                    return new Declared(host.queue(wanted.name()), true);
                })
                .exceptionallyCompose(failure -> withdraw(spec, failure));
    }

    /** Two nodes can each take an exclusive queue's name before they hear of the other. Whoever is told so gives it up. */
    private CompletableFuture<Declared> withdraw(QueueSpec spec, Throwable failure) {
        HostedQueue made = host.findQueue(spec.definition().name());
        if (made == null || !made.spec().id().equals(spec.id())) {
            return CompletableFuture.failedFuture(failure);
        }
        return host.undefine(made)
                .toCompletableFuture()
                .thenCompose(removed -> CompletableFuture.failedFuture(made.locked()));
    }

    private @Nullable HostedQueue findAlike(QueueDefinition wanted) {
        HostedQueue existing = host.findQueue(wanted.name());
        if (existing == null || host.isAbandoned(existing)) {
            return null;
        }
        QueueDefinition current = existing.definition();
        existing.checkAccess(requester.owner());
        if (wanted.exclusive() != current.exclusive()) {
            throw existing.locked();
        }
        // The declaration that made a queue goes on matching it after the default type has changed.
        boolean sameRequest = Objects.equals(
                wanted.arguments().get(DeclarationRules.QUEUE_TYPE),
                current.arguments().get(DeclarationRules.QUEUE_TYPE));
        String typeName = existing.spec().type();
        QueueType type = catalog.plugins().queueTypes().find(typeName);
        new Equivalence(existing)
                .of("durable", wanted.durable(), current.durable())
                .of("auto_delete", wanted.autoDelete(), current.autoDelete())
                .of(
                        DeclarationRules.QUEUE_TYPE,
                        sameRequest ? typeName : catalog.rules().typeOf(host.definition(), wanted),
                        typeName)
                .ofArguments(type == null ? Set.of() : type.arguments(), wanted.arguments(), current.arguments());
        return existing;
    }

    /** Says whether the binding is new. */
    public CompletableFuture<Boolean> bind(Binding binding) {
        return change(() -> {
            checkEnds(binding);
            Exchange source = host.exchange(binding.source());
            if (binding.target() == Binding.Target.QUEUE) {
                host.queue(binding.destination());
            } else {
                host.exchange(binding.destination());
            }
            DeclarationRules.checkBinding(binding, source.routing().type());
            return source.bindings().contains(binding)
                    ? List.of()
                    : List.of(new Change.AddBinding(host.name(), binding));
        });
    }

    /** Says whether the binding was there. */
    public CompletableFuture<Boolean> unbind(Binding binding) {
        return change(() -> {
            checkEnds(binding);
            Exchange source = host.findExchange(binding.source());
            return source != null && source.bindings().contains(binding)
                    ? new Removals(host).binding(binding)
                    : List.of();
        });
    }

    private void checkEnds(Binding binding) {
        if (binding.target() == Binding.Target.EXCHANGE) {
            Names.checkNotDefaultExchange(binding.destination());
            requester.checkExchange(Rights.Access.WRITE, binding.destination());
        } else {
            requester.checkQueue(Rights.Access.WRITE, binding.destination());
            Optional.ofNullable(host.findQueue(binding.destination()))
                    .ifPresent(queue -> queue.checkAccess(requester.owner()));
        }
        Names.checkNotDefaultExchange(binding.source());
        requester.checkExchange(Rights.Access.READ, binding.source());
        requester.checkTopic(Rights.Access.READ, host.findExchange(binding.source()), binding.routingKey());
    }

    /** Says whether anything changed. */
    private CompletableFuture<Boolean> change(Supplier<List<Change>> plan) {
        return catalog.submit(() -> {
            host.checkExists();
            List<Change> changes = plan.get();
            catalog.commit(changes);
            return !changes.isEmpty();
        });
    }
}
