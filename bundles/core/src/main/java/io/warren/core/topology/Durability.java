package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.api.definition.QueueDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Picks out, from changes that are about to be applied together, those that must outlive a restart. */
final class Durability {
    private record End(String host, Binding.Target kind, String name) {}

    private final Function<String, Optional<VirtualHost>> hosts;
    private final Map<End, Boolean> added = new HashMap<>();

    private Durability(Function<String, Optional<VirtualHost>> hosts) {
        this.hosts = hosts;
    }

    static List<Change> filter(List<Change> changes, Function<String, Optional<VirtualHost>> hosts) {
        Durability durability = new Durability(hosts);
        List<Change> durable = new ArrayList<>();
        for (Change change : changes) {
            if (durability.judge(change)) {
                durable.add(change);
            }
        }
        return durable;
    }

    private boolean judge(Change change) {
        if (change instanceof Change.AddExchange add) {
            return remember(
                    new End(add.host(), Binding.Target.EXCHANGE, add.exchange().name()),
                    add.exchange().durable());
        } else if (change instanceof Change.AddQueue add) {
            QueueDefinition queue = add.queue().definition();
            return remember(new End(add.host(), Binding.Target.QUEUE, queue.name()), queue.survivesRestart());
        } else if (change instanceof Change.RemoveExchange remove) {
            return isDurable(new End(remove.host(), Binding.Target.EXCHANGE, remove.name()));
        } else if (change instanceof Change.RemoveQueue remove) {
            return isDurable(new End(remove.host(), Binding.Target.QUEUE, remove.name()));
        } else if (change instanceof Change.AddBinding add) {
            return isDurable(add.host(), add.binding());
        } else if (change instanceof Change.RemoveBinding remove) {
            return isDurable(remove.host(), remove.binding());
        }
        return true;
    }

    private boolean remember(End end, boolean durable) {
        added.put(end, durable);
        return durable;
    }

    private boolean isDurable(String host, Binding binding) {
        return isDurable(new End(host, Binding.Target.EXCHANGE, binding.source()))
                && isDurable(new End(host, binding.target(), binding.destination()));
    }

    /** In a virtual host that is itself new, whatever was not added is a built-in exchange. */
    private boolean isDurable(End end) {
        Boolean known = added.get(end);
        return known != null
                ? known
                : hosts.apply(end.host())
                        .map(host -> end.kind() == Binding.Target.QUEUE
                                ? host.queue(end.name()).definition().survivesRestart()
                                : host.exchange(end.name()).definition().durable())
                        .orElse(true);
    }
}
