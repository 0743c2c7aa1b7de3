package io.warren.core.admin;

import io.warren.api.admin.HostAdmin;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Role;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.Depth;
import io.warren.api.status.HostInfo;
import io.warren.core.access.Identity;
import io.warren.core.host.HostedQueue;
import io.warren.core.topology.Kind;
import io.warren.core.topology.VirtualHost;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

record Hosts(Scope scope) implements HostAdmin {
    @Override
    public List<HostInfo> list() {
        return scope.visible(null).stream().map(this::describe).toList();
    }

    @Override
    public HostInfo get(String name) {
        return describe(scope.visibleHost(name));
    }

    private HostInfo describe(VirtualHost host) {
        Depth depth =
                Census.of(host.queuesByName(), HostedQueue::depth).stream().reduce(Depth.EMPTY, Depth::plus);
        return new HostInfo(host.definition(), depth, host.meter().read());
    }

    @Override
    public boolean put(String name, UnaryOperator<VirtualHostDefinition> change) {
        boolean created = store(name, change, () -> VirtualHostDefinition.named(name));
        String creator = scope.identity().user();
        // As in RabbitMQ, whose tools go on to declare things in a virtual host that they have just made.
        if (created
                && !scope.identity().equals(Identity.UNRESTRICTED)
                && scope.entries().find(Kind.USER, creator).isPresent()) {
            new Users(scope).putPermission(new Permission(name, creator, ".*", ".*", ".*"));
        }
        return created;
    }

    @Override
    public void update(String name, UnaryOperator<VirtualHostDefinition> change) {
        store(name, change, () -> {
            throw Scope.missing("vhost", name);
        });
    }

    private boolean store(
            String name, UnaryOperator<VirtualHostDefinition> change, Supplier<VirtualHostDefinition> ifMissing) {
        scope.require(Role.ADMINISTRATOR);
        return scope.put(Kind.HOST, () -> {
            VirtualHostDefinition before = scope.entries().find(Kind.HOST, name).orElseGet(ifMissing);
            VirtualHostDefinition after = change.apply(before);
            List<String> faults = Validation.faultsOf(after);
            String type = after.defaultQueueType();
            if (type != null
                    && !type.equals(before.defaultQueueType())
                    && scope.catalog().plugins().queueTypes().find(type) == null) {
                faults.add("no plugin for queue type '" + type + "' is installed");
            }
            return Validation.accept(after, faults);
        });
    }

    @Override
    public void delete(String name) {
        scope.require(Role.ADMINISTRATOR);
        scope.change(() -> scope.entries().removalOfHost(scope.visibleHost(name).name()));
        Connections.close(
                scope.node().clients().select(client -> client.host().isDeleted()), "vhost '" + name + "' is deleted");
    }
}
