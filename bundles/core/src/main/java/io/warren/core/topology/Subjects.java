package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.core.host.QueueSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells what each of a list of changes is about, before any of them is applied. That decides who keeps it, and for how long. */
final class Subjects {
    /**
     * @param queue the queue that the change adds, removes or binds, if any
     * @param onDurableExchanges whether every exchange that it touches is durable
     */
    record Subject(@Nullable QueueSpec queue, boolean onDurableExchanges) {
        boolean survivesRestart() {
            return onDurableExchanges && (queue == null || queue.definition().survivesRestart());
        }

        /** Exclusive queues and their bindings belong to their node, and all else to the cluster. */
        boolean isShared() {
            return queue == null || !queue.definition().exclusive();
        }

        boolean belongsTo(String node) {
            return queue != null && !isShared() && queue.placement().home().equals(node);
        }
    }

    private record Name(String host, String name) {}

    private final Contents contents;
    private final Map<Name, QueueSpec> addedQueues = new HashMap<>();
    private final Map<Name, Boolean> addedExchanges = new HashMap<>();

    private Subjects(Contents contents) {
        this.contents = contents;
    }

    static List<Change> select(List<Change> changes, Contents contents, Predicate<Subject> wanted) {
        Subjects subjects = new Subjects(contents);
        List<Change> selected = new ArrayList<>();
        for (Change change : changes) {
            if (wanted.test(subjects.of(change))) {
                selected.add(change);
            }
        }
        return selected;
    }

    private Subject of(Change change) {
        if (change instanceof Change.AddExchange add) {
            addedExchanges.put(
                    new Name(add.host(), add.exchange().name()), add.exchange().durable());
            return new Subject(null, add.exchange().durable());
        } else if (change instanceof Change.AddQueue add) {
            addedQueues.put(new Name(add.host(), add.queue().definition().name()), add.queue());
            return new Subject(add.queue(), true);
        } else if (change instanceof Change.RemoveExchange remove) {
            return new Subject(null, isDurable(remove.host(), remove.name()));
        } else if (change instanceof Change.RemoveQueue remove) {
            return new Subject(queue(remove.host(), remove.name()), true);
        } else if (change instanceof Change.AddBinding add) {
            return of(add.host(), add.binding());
        } else if (change instanceof Change.RemoveBinding remove) {
            return of(remove.host(), remove.binding());
        }
        return new Subject(null, true);
    }

    private Subject of(String host, Binding binding) {
        boolean fromDurable = isDurable(host, binding.source());
        return binding.target() == Binding.Target.QUEUE
                ? new Subject(queue(host, binding.destination()), fromDurable)
                : new Subject(null, fromDurable && isDurable(host, binding.destination()));
    }

    private QueueSpec queue(String host, String name) {
        QueueSpec added = addedQueues.get(new Name(host, name));
        return added != null
                ? added
                : Objects.requireNonNull(contents.findHost(host).orElseThrow().findAddressee(name))
                        .spec();
    }

    /** In a virtual host that is itself new, whatever was not added is a built-in exchange. */
    private boolean isDurable(String host, String exchange) {
        Boolean added = addedExchanges.get(new Name(host, exchange));
        return added != null
                ? added
                : contents.findHost(host)
                        .map(found -> found.exchange(exchange).definition().durable())
                        .orElse(true);
    }
}
