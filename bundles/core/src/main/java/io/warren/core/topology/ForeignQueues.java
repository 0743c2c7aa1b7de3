package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.core.host.HostedQueue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Other nodes' exclusive queues and their bindings, as those nodes report them. They are in no log, so a report can come before the
 * exchange that it needs, or name a queue whose name is taken. What does not fit is left out, and asked for again later.
 */
final class ForeignQueues {
    private final Contents contents;
    private final Set<String> incomplete = new HashSet<>();

    ForeignQueues(Contents contents) {
        this.contents = contents;
    }

    /** Applies a node's changes, and says whether every queue among them could have its name. */
    boolean update(String node, List<Change> changes) {
        boolean namesFree = true;
        for (Change change : changes) {
            Change.Routing routing = (Change.Routing) change;
            VirtualHost host = contents.findHost(routing.host()).orElse(null);
            if (host != null && fits(routing, host, node)) {
                contents.apply(List.of(change));
            } else if (change instanceof Change.AddQueue || change instanceof Change.AddBinding) {
                incomplete.add(node);
                namesFree &= host == null || change instanceof Change.AddBinding;
            }
        }
        return namesFree;
    }

    void replace(String node, List<Change> wanted) {
        incomplete.remove(node);
        contents.apply(Difference.removals(heldOf(node), wanted));
        update(node, Difference.additions(heldOf(node), wanted));
    }

    /** The nodes whose reports did not all fit. Each is named once. */
    Set<String> takeIncomplete() {
        Set<String> nodes = Set.copyOf(incomplete);
        incomplete.clear();
        return nodes;
    }

    void markIncomplete(String node) {
        incomplete.add(node);
    }

    private List<Change> heldOf(String node) {
        return contents.snapshot(subject -> subject.belongsTo(node));
    }

    private static boolean fits(Change.Routing change, VirtualHost host, String node) {
        if (change instanceof Change.AddQueue add) {
            HostedQueue holder = host.findAddressee(add.queue().definition().name());
            return holder == null
                    || (host.isAbandoned(holder) && holder.definition().exclusive());
        } else if (change instanceof Change.RemoveQueue remove) {
            return isOwnedBy(host.findAddressee(remove.name()), node);
        }
        boolean adding = change instanceof Change.AddBinding;
        Binding binding =
                change instanceof Change.AddBinding add ? add.binding() : ((Change.RemoveBinding) change).binding();
        Exchange source = host.findExchange(binding.source());
        return source != null
                && isOwnedBy(host.findQueue(binding.destination()), node)
                && source.bindings().contains(binding) != adding;
    }

    private static boolean isOwnedBy(@Nullable HostedQueue queue, String node) {
        return queue != null && new Subjects.Subject(queue.spec(), true).belongsTo(node);
    }
}
