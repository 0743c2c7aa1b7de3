package io.warren.core.admin;

import io.warren.api.admin.DefinitionsAdmin;
import io.warren.api.admin.Remark;
import io.warren.api.definition.Binding;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.InHost;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.Role;
import io.warren.core.host.HostedQueue;
import io.warren.core.topology.DeclarationRules;
import io.warren.core.topology.Exchange;
import io.warren.core.topology.Kind;
import io.warren.core.topology.Names;
import io.warren.core.topology.VirtualHost;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record Transfer(Scope scope) implements DefinitionsAdmin {
    Transfer {
        scope.require(Role.ADMINISTRATOR);
    }

    @Override
    public Definitions export(@Nullable String virtualHost) {
        return scope.onCatalog(() -> {
            List<VirtualHost> hosts = scope.visible(virtualHost);
            boolean whole = virtualHost == null;
            return new Definitions(
                    nodeWide(Kind.HOST, whole),
                    nodeWide(Kind.USER, whole),
                    nodeWide(Kind.PERMISSION, whole),
                    nodeWide(Kind.TOPIC_PERMISSION, whole),
                    hosts.stream()
                            .flatMap(host -> scope.entries().under(Kind.POLICY, host.name()))
                            .toList(),
                    hosts.stream()
                            .flatMap(host -> scope.entries().under(Kind.PARAMETER, host.name()))
                            .toList(),
                    nodeWide(Kind.GLOBAL_PARAMETER, whole),
                    inHosts(
                            hosts,
                            host -> sortedExchanges(host)
                                    .map(Exchange::definition)
                                    .filter(exchange -> !VirtualHost.BUILT_IN.contains(exchange))),
                    inHosts(
                            hosts,
                            host -> host.queuesByName().stream()
                                    .filter(queue -> !isTemporary(queue))
                                    .map(queue -> withType(host, queue))),
                    inHosts(
                            hosts,
                            host -> sortedExchanges(host)
                                    .flatMap(exchange -> exchange.bindings().stream())
                                    .filter(binding -> binding.target() == Binding.Target.EXCHANGE
                                            || !isTemporary(host.queue(binding.destination())))),
                    List.of(),
                    inHosts(hosts, host -> Stream.of(host.definition().limits()).filter(limits -> !limits.isEmpty())));
        });
    }

    @Override
    public List<Remark> importAll(Definitions definitions) {
        return scope.onCatalog(() -> {
            ImportPlan plan = new ImportPlan(scope.catalog(), definitions);
            scope.catalog().commit(plan.changes());
            scope.note("imported " + plan.changes().size() + " definitions");
            return plan.remarks();
        });
    }

    @Override
    public List<Remark> check(Definitions definitions) {
        return scope.onCatalog(() -> new ImportPlan(scope.catalog(), definitions).mistakes());
    }

    private <T> List<T> nodeWide(Kind<T> kind, boolean wanted) {
        return wanted ? scope.entries().under(kind).toList() : List.of();
    }

    private static <T> List<InHost<T>> inHosts(List<VirtualHost> hosts, Function<VirtualHost, Stream<T>> contents) {
        return hosts.stream()
                .flatMap(host -> contents.apply(host).map(item -> new InHost<>(host.name(), item)))
                .toList();
    }

    private static Stream<Exchange> sortedExchanges(VirtualHost host) {
        return host.exchanges().stream().sorted(Comparator.comparing(Exchange::name));
    }

    /** Such a queue belongs to one client of this broker, and no import could make it. */
    private static boolean isTemporary(HostedQueue queue) {
        return queue.definition().exclusive() || Names.isReserved(queue.name());
    }

    /** The type is spelled out where the default has changed since the queue was declared. */
    private QueueDefinition withType(VirtualHost host, HostedQueue queue) {
        QueueDefinition declared = queue.definition();
        if (scope.catalog()
                .rules()
                .typeOf(host.definition(), declared)
                .equals(queue.spec().type())) {
            return declared;
        }
        return declared.withArguments(declared.arguments()
                .with(DeclarationRules.QUEUE_TYPE, queue.spec().type()));
    }
}
