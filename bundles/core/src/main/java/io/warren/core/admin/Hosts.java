package io.warren.core.admin;

import io.warren.api.admin.HostAdmin;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Role;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.HostInfo;
import io.warren.core.access.Identity;
import io.warren.core.admin.OwnTotals.Totals;
import io.warren.core.topology.Change;
import io.warren.core.topology.Kind;
import io.warren.core.topology.VirtualHost;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

record Hosts(Scope scope) implements HostAdmin {
    @Override
    public List<HostInfo> list() {
        return describe(scope.visible(null));
    }

    @Override
    public HostInfo get(String name) {
        return describe(List.of(scope.visibleHost(name))).get(0);
    }

    private List<HostInfo> describe(List<VirtualHost> hosts) {
        Collection<OwnTotals.OfHosts> shares = scope.survey()
                .ask(scope.questions().hosts, new OwnTotals.Query(Scope.namesOf(hosts), null))
                .values();
        return hosts.stream()
                .map(host -> {
                    Totals totals = shares.stream()
                            .map(share -> share.byName().getOrDefault(host.name(), Totals.NONE))
                            .reduce(Totals.NONE, Totals::plus);
                    return new HostInfo(host.definition(), totals.depth(), totals.counts());
                })
                .toList();
    }

    @Override
    public boolean put(String name, UnaryOperator<VirtualHostDefinition> change) {
        scope.require(Role.ADMINISTRATOR);
        return scope.onCatalog(() -> {
            Optional<VirtualHostDefinition> before = scope.entries().find(Kind.HOST, name);
            List<Change> changes = new ArrayList<>();
            changes.add(changeOf(before.orElseGet(() -> VirtualHostDefinition.named(name)), change));
            String creator = scope.identity().user();
            // As in RabbitMQ, whose tools go on to declare things in a virtual host that they have just made.
            if (before.isEmpty()
                    && !scope.identity().equals(Identity.UNRESTRICTED)
                    && scope.entries().find(Kind.USER, creator).isPresent()) {
                changes.add(new Change.Put<>(Kind.PERMISSION, new Permission(name, creator, ".*", ".*", ".*")));
            }
            scope.commit(changes);
            return before.isEmpty();
        });
    }

    @Override
    public void update(String name, UnaryOperator<VirtualHostDefinition> change) {
        scope.require(Role.ADMINISTRATOR);
        scope.change(() -> List.of(changeOf(scope.visibleHost(name).definition(), change)));
    }

    private Change changeOf(VirtualHostDefinition before, UnaryOperator<VirtualHostDefinition> change) {
        VirtualHostDefinition after = change.apply(before);
        List<String> faults = Validation.faultsOf(after);
        String type = after.defaultQueueType();
        if (type != null
                && !type.equals(before.defaultQueueType())
                && scope.catalog().plugins().queueTypes().find(type) == null) {
            faults.add("no plugin for queue type '" + type + "' is installed");
        }
        return new Change.Put<>(Kind.HOST, Validation.accept(after, faults));
    }

    @Override
    public void delete(String name) {
        scope.require(Role.ADMINISTRATOR);
        scope.change(() -> scope.entries().removalOfHost(scope.visibleHost(name).name()));
        Scope.await(new Evictions(scope.node()).ofHost(name));
    }
}
