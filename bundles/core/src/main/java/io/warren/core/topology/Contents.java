package io.warren.core.topology;

import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.host.HostedQueue;
import io.warren.core.plugin.Plugins;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The definitions as they stand. Changes are applied here in the same way whether they are new, replayed or another node's. */
final class Contents {
    private static final long QUEUE_PATIENCE_SECONDS = 10;

    private final Entries entries = new Entries();
    private final Configurator configurator;
    private final Function<VirtualHostDefinition, VirtualHost> newHost;
    private final Map<String, VirtualHost> hosts = new ConcurrentSkipListMap<>();
    private final Set<VirtualHost> withNewPolicies = new HashSet<>();

    Contents(Plugins plugins, Function<VirtualHostDefinition, VirtualHost> newHost) {
        this.configurator = new Configurator(plugins, entries);
        this.newHost = newHost;
    }

    Entries entries() {
        return entries;
    }

    Configurator configurator() {
        return configurator;
    }

    Optional<VirtualHost> findHost(String name) {
        return Optional.ofNullable(hosts.get(name));
    }

    Collection<VirtualHost> hosts() {
        return hosts.values();
    }

    Stream<HostedQueue> queues() {
        return hosts.values().stream().flatMap(VirtualHost::queuesIncludingHidden);
    }

    /** The changes that would rebuild the wanted part, each after those that it needs. */
    List<Change> snapshot(Predicate<Subjects.Subject> wanted) {
        Stream<Change> everything =
                Stream.concat(entries.snapshot(), hosts.values().stream().flatMap(VirtualHost::snapshot));
        return Subjects.select(everything.toList(), this, wanted);
    }

    /** Applies changes, and returns once the queues have taken up any new policies. */
    void apply(List<Change> changes) {
        changes.forEach(this::apply);
        if (configurator.isActive() && !withNewPolicies.isEmpty()) {
            // One queue whose plugin hangs must not stop every later change.
            reconfigure(withNewPolicies)
                    .completeOnTimeout(null, QUEUE_PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
        withNewPolicies.clear();
    }

    /** Brings exchanges and queues in line with the plugins that are present. The first call starts the queues. */
    CompletableFuture<Void> reconcile() {
        return configurator.refresh(() -> reconfigure(hosts.values()));
    }

    private static CompletableFuture<Void> reconfigure(Collection<VirtualHost> changed) {
        return CompletableFuture.allOf(
                changed.stream().flatMap(host -> host.reconfigure().stream()).toArray(CompletableFuture[]::new));
    }

    private void apply(Change change) {
        if (change instanceof Change.Routing routing) {
            Objects.requireNonNull(hosts.get(routing.host())).apply(routing);
        } else if (change instanceof Change.Put<?> put) {
            List<String> key = entries.apply(put);
            if (put.entry() instanceof VirtualHostDefinition definition) {
                findHost(definition.name())
                        .ifPresentOrElse(
                                host -> host.redefine(definition),
                                () -> hosts.put(definition.name(), newHost.apply(definition)));
            }
            entryChanged(put.kind(), key);
        } else if (change instanceof Change.Remove<?> remove) {
            entryChanged(remove.kind(), entries.apply(remove));
            if (remove.entry() instanceof VirtualHostDefinition definition) {
                VirtualHost host = Objects.requireNonNull(hosts.remove(definition.name()));
                withNewPolicies.remove(host);
                configurator.policiesChanged(host.name());
                host.delete();
            }
        }
    }

    private void entryChanged(Kind<?> kind, List<String> key) {
        VirtualHost host = kind.isInHost() ? hosts.get(key.get(0)) : null;
        if (host != null) {
            // Remembered routes stand for permission checks as well.
            host.invalidateRoutes();
            if (kind.equals(Kind.POLICY)) {
                configurator.policiesChanged(host.name());
                withNewPolicies.add(host);
            }
        }
    }
}
