package io.warren.core.topology;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueOwner;
import io.warren.core.host.QueueSpec;
import io.warren.core.host.Surroundings;
import io.warren.spi.queue.QueueType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A namespace of exchanges, queues and bindings. Any thread may look things up and route, without locks; only the catalog's
 * thread makes changes.
 */
public final class VirtualHost implements Surroundings {
    /** The name that a client consumes from to get direct replies. Each such consumer has a hidden queue named after it. */
    public static final String REPLY_TO = "amq.rabbitmq.reply-to";

    private static final List<ExchangeDefinition> BUILT_IN = List.of(
            builtIn("", "direct", false),
            builtIn("amq.direct", "direct", false),
            builtIn("amq.fanout", "fanout", false),
            builtIn("amq.topic", "topic", false),
            builtIn("amq.headers", "headers", false),
            builtIn("amq.match", "headers", false),
            builtIn("amq.rabbitmq.trace", "topic", true));

    private record End(Binding.Target kind, String name) {}

    private final String name;
    private final Catalog catalog;
    private final Map<String, Exchange> exchanges = new ConcurrentHashMap<>();
    private final Map<String, HostedQueue> queues = new ConcurrentHashMap<>();
    private final Map<String, HostedQueue> replyQueues = new ConcurrentHashMap<>();
    private final Map<End, Set<Binding>> bindingsByDestination = new HashMap<>();
    private final AtomicLong version = new AtomicLong();

    VirtualHost(String name, Catalog catalog) {
        this.name = name;
        this.catalog = catalog;
        BUILT_IN.forEach(this::addExchange);
    }

    private static ExchangeDefinition builtIn(String name, String type, boolean internal) {
        return new ExchangeDefinition(name, type, true, false, internal, FieldTable.EMPTY);
    }

    public String name() {
        return name;
    }

    @Override
    public String describe(String kind, String object) {
        return kind + " '" + object + "' in vhost '" + name + "'";
    }

    public @Nullable Exchange findExchange(String exchange) {
        return exchanges.get(exchange);
    }

    public Exchange exchange(String exchange) {
        return require(exchanges.get(exchange), "exchange", exchange);
    }

    public @Nullable HostedQueue findQueue(String queue) {
        return queues.get(queue);
    }

    public HostedQueue queue(String queue) {
        return require(queues.get(queue), "queue", queue);
    }

    /** The queue that the default exchange sends this key to. */
    public @Nullable HostedQueue findAddressee(String key) {
        HostedQueue queue = queues.get(key);
        return queue == null ? replyQueues.get(key) : queue;
    }

    private <T> T require(@Nullable T found, String kind, String object) {
        if (found == null) {
            throw missing(kind, object);
        }
        return found;
    }

    public BrokerException missing(String kind, String object) {
        return ReplyCode.NOT_FOUND.because("no " + describe(kind, object));
    }

    /** Rises after every change that could alter a route. */
    long version() {
        return version.get();
    }

    /** Routes a client's message, which is refused if its exchange is missing or internal. */
    public Route routeFromClient(Message message) {
        long before = version();
        Exchange exchange = exchange(message.address().exchange());
        if (exchange.definition().internal()) {
            throw ReplyCode.ACCESS_REFUSED.because("cannot publish to internal " + exchange);
        }
        return RouteSearch.from(exchange, this, message, before);
    }

    @Override
    public List<HostedQueue> route(Message message) {
        return RouteSearch.from(findExchange(message.address().exchange()), this, message, version())
                .queues();
    }

    /** On any thread: makes a queue for direct replies, which only the default exchange can find. */
    public HostedQueue openReplyQueue() {
        QueueDefinition definition =
                new QueueDefinition(Names.generate(REPLY_TO + "."), false, false, true, FieldTable.EMPTY);
        HostedQueue queue = catalog.place(new QueueSpec(UUID.randomUUID(), definition, QueueType.DEFAULT, null), this);
        replyQueues.put(queue.name(), queue);
        var unused = queue.reconcile();
        return queue;
    }

    @Override
    public CompletionStage<Void> undefine(HostedQueue queue) {
        if (replyQueues.remove(queue.name(), queue)) {
            version.incrementAndGet();
            return CompletableFuture.completedFuture(null);
        }
        return catalog.change(() -> new Removals(this).queue(queue.name()));
    }

    Stream<HostedQueue> allQueues() {
        return Stream.concat(queues.values().stream(), replyQueues.values().stream());
    }

    Set<Binding> bindingsTo(Binding.Target kind, String destination) {
        return bindingsByDestination.getOrDefault(new End(kind, destination), Set.of());
    }

    void reconcileExchanges() {
        exchanges.values().forEach(this::attachType);
        version.incrementAndGet();
    }

    /** Whether a change that is about to be applied must outlive a restart. */
    boolean isDurable(Change change) {
        if (change instanceof Change.AddExchange add) {
            return add.exchange().durable();
        } else if (change instanceof Change.RemoveExchange remove) {
            return exchange(remove.name()).definition().durable();
        } else if (change instanceof Change.AddQueue add) {
            return add.queue().definition().survivesRestart();
        } else if (change instanceof Change.RemoveQueue remove) {
            return queue(remove.name()).definition().survivesRestart();
        } else if (change instanceof Change.AddBinding add) {
            return isDurable(add.binding());
        } else if (change instanceof Change.RemoveBinding remove) {
            return isDurable(remove.binding());
        }
        return true;
    }

    private boolean isDurable(Binding binding) {
        return exchange(binding.source()).definition().durable()
                && (binding.target() == Binding.Target.QUEUE
                        ? queue(binding.destination()).definition().survivesRestart()
                        : exchange(binding.destination()).definition().durable());
    }

    void apply(Change change) {
        if (change instanceof Change.AddExchange add) {
            addExchange(add.exchange());
        } else if (change instanceof Change.RemoveExchange remove) {
            exchanges.remove(remove.name());
        } else if (change instanceof Change.AddQueue add) {
            addQueue(catalog.place(add.queue(), this));
        } else if (change instanceof Change.RemoveQueue remove) {
            removeQueue(queue(remove.name()));
        } else if (change instanceof Change.AddBinding add) {
            addBinding(add.binding());
        } else if (change instanceof Change.RemoveBinding remove) {
            removeBinding(remove.binding());
        }
        version.incrementAndGet();
    }

    /** The changes that would rebuild what is durable here. */
    Stream<Change> snapshot() {
        Stream<Stream<Change>> parts = Stream.of(
                Stream.of(new Change.AddHost(name)),
                exchanges.values().stream()
                        .map(Exchange::definition)
                        .filter(exchange -> !BUILT_IN.contains(exchange))
                        .map(exchange -> new Change.AddExchange(name, exchange)),
                queues.values().stream().map(queue -> new Change.AddQueue(name, queue.spec())),
                exchanges.values().stream()
                        .flatMap(exchange -> exchange.bindings().stream())
                        .map(binding -> new Change.AddBinding(name, binding)));
        return parts.flatMap(part -> part).filter(this::isDurable);
    }

    private void addExchange(ExchangeDefinition definition) {
        Exchange exchange = new Exchange(definition, describe("exchange", definition.name()));
        attachType(exchange);
        exchanges.put(definition.name(), exchange);
    }

    private void attachType(Exchange exchange) {
        exchange.useType(
                catalog.plugins().exchangeTypes().find(exchange.definition().type()));
    }

    private void addQueue(HostedQueue queue) {
        queues.put(queue.name(), queue);
        QueueOwner owner = queue.spec().owner();
        if (owner != null) {
            owner.queues().add(queue);
        }
    }

    private void removeQueue(HostedQueue queue) {
        queues.remove(queue.name());
        QueueOwner owner = queue.spec().owner();
        if (owner != null) {
            owner.queues().remove(queue);
        }
    }

    private void addBinding(Binding binding) {
        Destination destination = binding.target() == Binding.Target.QUEUE
                ? new Destination.ToQueue(queue(binding.destination()))
                : exchange(binding.destination());
        exchange(binding.source()).bind(binding, destination);
        bindingsByDestination
                .computeIfAbsent(new End(binding.target(), binding.destination()), end -> new LinkedHashSet<>(2))
                .add(binding);
    }

    private void removeBinding(Binding binding) {
        exchange(binding.source()).unbind(binding);
        bindingsByDestination.computeIfPresent(new End(binding.target(), binding.destination()), (end, bindings) -> {
            bindings.remove(binding);
            return bindings.isEmpty() ? null : bindings;
        });
    }
}
