package io.warren.core.topology;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.status.Event;
import io.warren.core.count.Meter;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.host.QueueOwner;
import io.warren.core.host.QueueSetup;
import io.warren.core.host.QueueSpec;
import io.warren.core.host.Relocation;
import io.warren.core.host.Surroundings;
import io.warren.core.policy.Effective;
import io.warren.spi.cluster.Peer;
import io.warren.spi.queue.QueueType;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A namespace of exchanges, queues and bindings. Any thread may look up exchanges and queues and route, without locks. Only the
 * catalog's thread makes changes, or reads the bindings.
 */
public final class VirtualHost implements Surroundings {
    /** The name that a client consumes from to get direct replies. Each such consumer has a hidden queue named after it. */
    public static final String REPLY_TO = "amq.rabbitmq.reply-to";

    public static final String TRACE_EXCHANGE = "amq.rabbitmq.trace";

    public static final List<ExchangeDefinition> BUILT_IN = List.of(
            builtIn("", "direct", false),
            builtIn("amq.direct", "direct", false),
            builtIn("amq.fanout", "fanout", false),
            builtIn("amq.topic", "topic", false),
            builtIn("amq.headers", "headers", false),
            builtIn("amq.match", "headers", false),
            builtIn(TRACE_EXCHANGE, "topic", true));

    private record End(Binding.Target kind, String name) {}

    private record Sorted(long version, List<HostedQueue> queues) {}

    private final String name;
    private final Catalog catalog;
    private final Configurator configurator;
    private final Meter meter = new Meter();
    private final Map<String, Exchange> exchanges = new ConcurrentHashMap<>();
    private final Map<String, HostedQueue> queues = new ConcurrentHashMap<>();
    private final Map<String, HostedQueue> replyQueues = new ConcurrentHashMap<>();
    private final Map<End, Set<Binding>> bindingsByDestination = new HashMap<>();
    private final AtomicLong version = new AtomicLong();
    private volatile VirtualHostDefinition definition;
    private volatile Sorted sorted = new Sorted(-1, List.of());
    private volatile boolean deleted;

    VirtualHost(VirtualHostDefinition definition, Catalog catalog) {
        this.name = definition.name();
        this.definition = definition;
        this.catalog = catalog;
        this.configurator = catalog.configurator();
        BUILT_IN.forEach(this::addExchange);
    }

    private static ExchangeDefinition builtIn(String name, String type, boolean internal) {
        return new ExchangeDefinition(name, type, true, false, internal, FieldTable.EMPTY);
    }

    @Override
    public String name() {
        return name;
    }

    public VirtualHostDefinition definition() {
        return definition;
    }

    public Meter meter() {
        return meter;
    }

    public boolean isDeleted() {
        return deleted;
    }

    void checkExists() {
        if (deleted) {
            throw ReplyCode.NOT_FOUND.because("vhost '" + name + "' was deleted");
        }
    }

    @Override
    public String describe(String kind, String object) {
        return Names.describe(name, kind, object);
    }

    public Collection<Exchange> exchanges() {
        return exchanges.values();
    }

    public Collection<HostedQueue> queues() {
        return queues.values();
    }

    /** Listings and scrapes come far more often than changes, so the order is kept between them. */
    public List<HostedQueue> queuesByName() {
        long now = version();
        Sorted known = sorted;
        if (known.version() != now) {
            known = new Sorted(
                    now,
                    queues.values().stream()
                            .sorted(Comparator.comparing(HostedQueue::name))
                            .toList());
            sorted = known;
        }
        return known.queues();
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

    /** Rises after every change that could alter a route, or who may take it. */
    public long version() {
        return version.get();
    }

    void invalidateRoutes() {
        version.incrementAndGet();
    }

    @Override
    public List<HostedQueue> route(Message message) {
        return RouteSearch.from(findExchange(message.address().exchange()), this, message, version())
                .queues();
    }

    /** Makes a queue for direct replies, which only the default exchange can find and no policy reaches. */
    public CompletableFuture<HostedQueue> openReplyQueue() {
        QueueDefinition hidden =
                new QueueDefinition(Names.generate(REPLY_TO + "."), false, true, true, FieldTable.EMPTY);
        QueueSpec spec = new QueueSpec(
                UUID.randomUUID(), hidden, QueueType.DEFAULT, new QueueOwner(REPLY_TO), Placement.UNDECIDED);
        return catalog.submit(() -> {
            checkExists();
            catalog.commit(List.of(new Change.AddQueue(name, spec)));
            return Objects.requireNonNull(replyQueues.get(hidden.name()));
        });
    }

    /** Whether the queue would not outlive its node, which cannot be reached. Its name is then free for the taking. */
    public boolean isAbandoned(HostedQueue queue) {
        return !queue.definition().survivesRestart() && catalog.isAbandoned(queue.spec());
    }

    private CompletableFuture<Void> configureReplyQueue(HostedQueue queue) {
        return queue.configure(new QueueSetup(
                catalog.plugins().queueTypes().find(QueueType.DEFAULT), Effective.declared(FieldTable.EMPTY)));
    }

    @Override
    public void relocate(Relocation relocation) {
        catalog.relocations().add(this, relocation);
    }

    @Override
    public void dispose(UUID log) {
        catalog.lostAndFound().dispose(log);
    }

    @Override
    public CompletionStage<Void> undefine(HostedQueue queue) {
        CompletableFuture<Void> removed = remove(queue, () -> new Removals(this).queues(List.of(queue.name())));
        // An exclusive queue must go even where the cluster cannot delete the auto-delete exchanges that this leaves
        // unused.
        return queue.definition().exclusive()
                ? removed.exceptionallyCompose(failure ->
                        remove(queue, () -> List.of(new Change.RemoveQueue(name, queue.name()))))
                : removed;
    }

    private CompletableFuture<Void> remove(HostedQueue queue, Supplier<List<Change>> plan) {
        return catalog.change(() -> !deleted && queue.equals(findAddressee(queue.name())) ? plan.get() : List.of());
    }

    Stream<HostedQueue> queuesIncludingHidden() {
        return Stream.concat(queues.values().stream(), replyQueues.values().stream());
    }

    public Set<Binding> bindingsTo(Binding.Target kind, String destination) {
        return bindingsByDestination.getOrDefault(new End(kind, destination), Set.of());
    }

    /** Gives everything the plugins and policies that apply now. The stages complete as the queues take them up. */
    List<CompletableFuture<Void>> reconfigure() {
        exchanges.values().forEach(exchange -> configurator.configure(this, exchange, false));
        invalidateRoutes();
        return Stream.concat(
                        queues.values().stream().map(queue -> configurator.configure(this, queue, false)),
                        replyQueues.values().stream().map(this::configureReplyQueue))
                .toList();
    }

    void redefine(VirtualHostDefinition changed) {
        definition = changed;
    }

    void delete() {
        deleted = true;
        queuesIncludingHidden().toList().forEach(this::removeQueue);
        List.copyOf(exchanges.values()).forEach(this::removeExchange);
        invalidateRoutes();
    }

    void apply(Change.Routing change) {
        if (change instanceof Change.AddExchange add) {
            addExchange(add.exchange());
        } else if (change instanceof Change.RemoveExchange remove) {
            removeExchange(exchange(remove.name()));
        } else if (change instanceof Change.AddQueue add) {
            addQueue(catalog.hosting().host(add.queue(), this));
        } else if (change instanceof Change.ResizeQueue resize) {
            queue(resize.name()).wantCopies(resize.copies());
        } else if (change instanceof Change.PlaceQueue place) {
            placeQueue(queue(place.name()), place.placement());
        } else if (change instanceof Change.RemoveQueue remove) {
            removeQueue(require(findAddressee(remove.name()), "queue", remove.name()));
        } else if (change instanceof Change.AddBinding add) {
            addBinding(add.binding());
        } else if (change instanceof Change.RemoveBinding remove) {
            removeBinding(remove.binding());
        }
        invalidateRoutes();
    }

    /** The changes that would rebuild the exchanges, queues and bindings. */
    Stream<Change> snapshot() {
        Stream<Stream<Change>> parts = Stream.of(
                exchanges.values().stream()
                        .map(Exchange::definition)
                        .filter(exchange -> !BUILT_IN.contains(exchange))
                        .map(exchange -> new Change.AddExchange(name, exchange)),
                queuesIncludingHidden()
                        .map(queue -> new Change.AddQueue(
                                name,
                                queue.spec().placed(queue.spec().placement().withCopies(queue.wantedCopies())))),
                exchanges.values().stream()
                        .flatMap(exchange -> exchange.bindings().stream())
                        .map(binding -> new Change.AddBinding(name, binding)));
        return parts.flatMap(part -> part);
    }

    private void addExchange(ExchangeDefinition declared) {
        Exchange exchange = new Exchange(declared, describe("exchange", declared.name()));
        if (configurator.isActive()) {
            configurator.configure(this, exchange, true);
        }
        exchanges.put(declared.name(), exchange);
    }

    private void removeExchange(Exchange exchange) {
        for (Binding binding : List.copyOf(exchange.bindings())) {
            removeBinding(binding);
            Optional.ofNullable(queues.get(binding.destination()))
                    .filter(queue -> !deleted && queue.definition().exclusive())
                    .ifPresent(catalog::displaced);
        }
        List.copyOf(bindingsTo(Binding.Target.EXCHANGE, exchange.name())).forEach(this::removeBinding);
        exchanges.remove(exchange.name());
        if (configurator.isActive()) {
            configurator.removed(this, exchange);
        }
    }

    private void addQueue(HostedQueue queue) {
        HostedQueue displaced = findAddressee(queue.name());
        if (displaced != null) {
            // Only an exclusive queue can be in the way, as it is in no history.
            removeQueue(displaced);
            catalog.displaced(displaced);
        }
        if (queue.name().startsWith(REPLY_TO)) {
            var unused = configureReplyQueue(queue);
            replyQueues.put(queue.name(), queue);
            return;
        }
        if (configurator.isActive()) {
            var unused = configurator.configure(this, queue, true);
            count(queue, Event.QUEUE_CREATE);
        }
        queues.put(queue.name(), queue);
        Optional.ofNullable(queue.spec().owner())
                .ifPresent(owner -> owner.queues().add(queue));
    }

    private void placeQueue(HostedQueue queue, Placement placement) {
        queue.place(placement);
        if (configurator.isActive()) {
            var unused = configurator.configure(this, queue, false);
        }
    }

    private void removeQueue(HostedQueue queue) {
        List.copyOf(bindingsTo(Binding.Target.QUEUE, queue.name())).forEach(this::removeBinding);
        replyQueues.remove(queue.name());
        boolean listed = queues.remove(queue.name()) != null;
        Optional.ofNullable(queue.spec().owner())
                .ifPresent(owner -> owner.queues().remove(queue));
        if (configurator.isActive()) {
            queue.discard();
            if (listed) {
                configurator.removed(this, queue);
                count(queue, Event.QUEUE_DELETE);
            }
        }
    }

    /** One node counts each queue, so that the nodes' counts add up. */
    private void count(HostedQueue queue, Event event) {
        Placement placement = queue.spec().placement();
        Peer self = catalog.hosting().links().self();
        boolean counted = placement.isReplicated()
                ? placement.founders().get(0).equals(self.id())
                : placement.home().equals(self.name());
        catalog.meter().add(event, counted ? 1 : 0);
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
