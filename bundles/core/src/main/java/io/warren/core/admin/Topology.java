package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.TopologyAdmin;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.InHost;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.status.Counts;
import io.warren.api.status.ExchangeInfo;
import io.warren.api.status.QueueInfo;
import io.warren.core.access.Identity;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Reply;
import io.warren.core.topology.Declarations;
import io.warren.core.topology.Exchange;
import io.warren.core.topology.Names;
import io.warren.core.topology.Requester;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.auth.Rights;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record Topology(Scope scope) implements TopologyAdmin {
    private static final Comparator<Binding> BINDING_ORDER = Comparator.comparing(Binding::source)
            .thenComparing(Binding::target)
            .thenComparing(Binding::destination)
            .thenComparing(Binding::routingKey);

    @Override
    public List<ExchangeInfo> exchanges(@Nullable String virtualHost) {
        List<VirtualHost> hosts = scope.visible(virtualHost);
        Collection<OwnTotals.OfExchanges> shares = exchangeCounts(hosts, null);
        return hosts.stream()
                .flatMap(host -> host.exchanges().stream()
                        .sorted(Comparator.comparing(Exchange::name))
                        .map(exchange -> describe(host, exchange, shares)))
                .toList();
    }

    @Override
    public ExchangeInfo exchange(String virtualHost, String name) {
        VirtualHost host = scope.visibleHost(virtualHost);
        return describe(host, host.exchange(name), exchangeCounts(List.of(host), name));
    }

    private Collection<OwnTotals.OfExchanges> exchangeCounts(List<VirtualHost> hosts, @Nullable String name) {
        return scope.survey()
                .ask(scope.questions().exchanges, new OwnTotals.ExchangeQuery(Scope.namesOf(hosts), name))
                .values();
    }

    private static ExchangeInfo describe(
            VirtualHost host, Exchange exchange, Collection<OwnTotals.OfExchanges> shares) {
        return new ExchangeInfo(
                host.name(),
                exchange.definition(),
                exchange.effective().policy(),
                shares.stream()
                        .map(share -> share.of(host.name(), exchange.name()))
                        .reduce(Counts::plus)
                        .orElseThrow());
    }

    @Override
    public boolean declareExchange(String virtualHost, ExchangeDefinition exchange) {
        return Scope.await(declarations(virtualHost).declareExchange(exchange));
    }

    @Override
    public void deleteExchange(String virtualHost, String name, boolean ifUnused) {
        if (!Scope.await(declarations(virtualHost).deleteExchange(name, ifUnused))) {
            throw scope.visibleHost(virtualHost).missing("exchange", name);
        }
    }

    @Override
    public List<QueueInfo> queues(@Nullable String virtualHost) {
        return QueueListing.all(scope, scope.visible(virtualHost));
    }

    @Override
    public QueueInfo queue(String virtualHost, String name) {
        return QueueListing.one(scope, scope.visibleHost(virtualHost), name);
    }

    @Override
    public boolean declareQueue(String virtualHost, QueueDefinition queue) {
        Declarations declarations = declarations(virtualHost);
        if (queue.exclusive() || Names.clean(queue.name()).isEmpty()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "a queue that is exclusive or has no name can be declared only over a connection");
        }
        return Scope.await(declarations.declareQueue(queue)).created();
    }

    @Override
    public long deleteQueue(String virtualHost, String name, boolean ifUnused, boolean ifEmpty) {
        return ask(
                virtualHost,
                name,
                Rights.Access.CONFIGURE,
                "deleted",
                (queue, reply) -> queue.service().delete(ifUnused, ifEmpty, reply));
    }

    @Override
    public long purgeQueue(String virtualHost, String name) {
        return ask(
                virtualHost,
                name,
                Rights.Access.READ,
                "purged",
                (queue, reply) -> queue.service().purge(reply));
    }

    private long ask(
            String virtualHost,
            String name,
            Rights.Access access,
            String deed,
            BiConsumer<HostedQueue, Reply<Long>> request) {
        Requester requester = scope.enter(virtualHost);
        requester.checkQueue(access, name);
        HostedQueue queue = requester.host().queue(name);
        if (!scope.identity().equals(Identity.UNRESTRICTED)) {
            queue.checkAccess(requester.owner());
        }
        CompletableFuture<Long> answer = new CompletableFuture<>();
        queue.shard().execute(() -> request.accept(queue, Reply.to(answer, Runnable::run)));
        long messages = Scope.await(answer);
        scope.note(deed + " " + queue + ", which had " + messages + " ready messages");
        return messages;
    }

    @Override
    public List<InHost<Binding>> bindings(@Nullable String virtualHost) {
        List<VirtualHost> hosts = scope.visible(virtualHost);
        return hosts.stream()
                .flatMap(host -> sorted(() -> Stream.concat(
                                host.queues().stream().map(queue -> implicitBinding(queue.name())),
                                host.exchanges().stream().flatMap(exchange -> exchange.bindings().stream())))
                        .stream()
                        .map(binding -> new InHost<>(host.name(), binding)))
                .toList();
    }

    @Override
    public List<Binding> bindingsTo(String virtualHost, Binding.Target target, String destination) {
        VirtualHost host = scope.visibleHost(virtualHost);
        if (target == Binding.Target.EXCHANGE) {
            return sorted(
                    () -> host.bindingsTo(target, host.exchange(destination).name()).stream());
        }
        return sorted(() -> Stream.concat(
                Stream.of(implicitBinding(host.queue(destination).name())),
                host.bindingsTo(target, destination).stream()));
    }

    @Override
    public List<Binding> bindingsFrom(String virtualHost, String exchange) {
        VirtualHost host = scope.visibleHost(virtualHost);
        return sorted(() -> exchange.isEmpty()
                ? host.queues().stream().map(queue -> implicitBinding(queue.name()))
                : host.exchange(exchange).bindings().stream());
    }

    /** Only the copying takes the catalog's time. */
    private List<Binding> sorted(Supplier<Stream<Binding>> bindings) {
        return scope.onCatalog(() -> bindings.get().toList()).stream()
                .sorted(BINDING_ORDER)
                .toList();
    }

    private static Binding implicitBinding(String queue) {
        return new Binding("", Binding.Target.QUEUE, queue, queue, FieldTable.EMPTY);
    }

    @Override
    public void bind(String virtualHost, Binding binding) {
        Scope.await(declarations(virtualHost).bind(binding));
    }

    @Override
    public void unbind(String virtualHost, Binding binding) {
        if (!Scope.await(declarations(virtualHost).unbind(binding))) {
            throw scope.visibleHost(virtualHost).missing("binding from exchange", binding.source());
        }
    }

    private Declarations declarations(String virtualHost) {
        return new Declarations(scope.catalog(), scope.enter(virtualHost));
    }
}
