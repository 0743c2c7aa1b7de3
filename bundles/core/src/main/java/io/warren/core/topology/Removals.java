package io.warren.core.topology;

import io.warren.api.definition.Binding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Works out everything that one removal takes with it: bindings, and the auto-delete exchanges that those leave unused. The log
 * then holds the result, not the request, because the result depends on transient things that a replay does not see.
 */
final class Removals {
    private final VirtualHost host;
    private final Set<Binding> bindings = new LinkedHashSet<>();
    private final Set<String> exchanges = new LinkedHashSet<>();
    private final Map<String, Integer> lostBySource = new HashMap<>();
    private final ArrayDeque<Binding> unexamined = new ArrayDeque<>();

    Removals(VirtualHost host) {
        this.host = host;
    }

    List<Change> binding(Binding binding) {
        unexamined.add(binding);
        return cascade();
    }

    List<Change> exchange(Exchange exchange) {
        remove(exchange);
        return cascade();
    }

    List<Change> queues(List<String> names) {
        names.forEach(name -> unexamined.addAll(host.bindingsTo(Binding.Target.QUEUE, name)));
        List<Change> changes = cascade();
        names.forEach(name -> changes.add(new Change.RemoveQueue(host.name(), name)));
        return changes;
    }

    private void remove(Exchange exchange) {
        if (exchanges.add(exchange.name())) {
            unexamined.addAll(exchange.bindings());
            unexamined.addAll(host.bindingsTo(Binding.Target.EXCHANGE, exchange.name()));
        }
    }

    private List<Change> cascade() {
        while (!unexamined.isEmpty()) {
            Binding binding = unexamined.remove();
            if (bindings.add(binding)) {
                Exchange source = host.exchange(binding.source());
                int lost = lostBySource.merge(source.name(), 1, Integer::sum);
                if (source.definition().autoDelete()
                        && lost == source.bindings().size()) {
                    remove(source);
                }
            }
        }
        List<Change> changes = new ArrayList<>();
        bindings.forEach(binding -> changes.add(new Change.RemoveBinding(host.name(), binding)));
        exchanges.forEach(exchange -> changes.add(new Change.RemoveExchange(host.name(), exchange)));
        return changes;
    }
}
