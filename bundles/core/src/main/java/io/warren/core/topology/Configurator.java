package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.message.FieldTable;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueSetup;
import io.warren.core.host.QueueSpec;
import io.warren.core.plugin.Plugins;
import io.warren.core.policy.CoreKeys;
import io.warren.core.policy.Effective;
import io.warren.core.policy.KeySet;
import io.warren.core.policy.PolicyMatcher;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.policy.PolicySubject;
import io.warren.spi.queue.QueueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives exchanges and queues their plugins and their effective arguments. Used on the catalog's thread alone. */
final class Configurator {
    private final Plugins plugins;
    private final Entries entries;
    private final PolicyPlugin coreKeys = new CoreKeys();
    private final Map<String, PolicyMatcher> matchers = new HashMap<>();
    private final Map<Optional<QueueType>, KeySet> keysByType = new HashMap<>();
    private Set<PolicyPlugin> newcomers = Set.of();
    private volatile KeySet allKeys = new KeySet(List.of());
    private boolean active;

    Configurator(Plugins plugins, Entries entries) {
        this.plugins = plugins;
        this.entries = entries;
    }

    /** On any thread: the keys of every plugin. */
    KeySet allKeys() {
        return allKeys;
    }

    void policiesChanged(String host) {
        matchers.remove(host);
    }

    /** Takes up the plugins that are present now, and then has {@code everything} configured anew. */
    <T> T refresh(Supplier<T> everything) {
        KeySet present = keysWith(plugins.queueTypes().all().stream());
        newcomers = present.plugins().stream()
                .filter(plugin -> !allKeys.plugins().contains(plugin))
                .collect(Collectors.toSet());
        allKeys = present;
        keysByType.clear();
        matchers.clear();
        active = true;
        try {
            return everything.get();
        } finally {
            newcomers = Set.of();
        }
    }

    /** Until the first refresh the definitions are being replayed, and what they pass through on the way is not acted on. */
    boolean isActive() {
        return active;
    }

    void configure(VirtualHost host, Exchange exchange, boolean isNew) {
        ExchangeDefinition definition = exchange.definition();
        FieldTable before = isNew ? FieldTable.EMPTY : exchange.effective().arguments();
        exchange.configure(
                plugins.exchangeTypes().find(definition.type()),
                resolve(subjectOf(host, exchange), definition.arguments(), before, null));
    }

    CompletableFuture<Void> configure(VirtualHost host, HostedQueue queue, boolean isNew) {
        QueueType type = plugins.queueTypes().find(queue.spec().type());
        FieldTable before = isNew ? FieldTable.EMPTY : queue.effective().arguments();
        return queue.configure(new QueueSetup(
                type, resolve(subjectOf(host, queue), queue.definition().arguments(), before, type)));
    }

    void removed(VirtualHost host, Exchange exchange) {
        allKeys.announce(subjectOf(host, exchange), exchange.effective().arguments(), FieldTable.EMPTY, Set.of());
    }

    void removed(VirtualHost host, HostedQueue queue) {
        keysFor(plugins.queueTypes().find(queue.spec().type()))
                .announce(subjectOf(host, queue), queue.effective().arguments(), FieldTable.EMPTY, Set.of());
    }

    /** The arguments that a new queue would have. */
    FieldTable preview(String host, QueueSpec queue, @Nullable QueueType type) {
        PolicySubject subject =
                new PolicySubject(host, Binding.Target.QUEUE, queue.definition().name(), queue.type());
        return match(subject, queue.definition().arguments(), type).arguments();
    }

    private Effective resolve(PolicySubject subject, FieldTable declared, FieldTable before, @Nullable QueueType type) {
        Effective effective = match(subject, declared, type);
        keysFor(type).announce(subject, before, effective.arguments(), newcomers);
        return effective;
    }

    private Effective match(PolicySubject subject, FieldTable declared, @Nullable QueueType type) {
        return matchers.computeIfAbsent(
                        subject.virtualHost(), host -> new PolicyMatcher(entries.under(Kind.POLICY, host)))
                .resolve(subject, declared, keysFor(type), type == null ? Set.of() : type.foreignPolicyKeys());
    }

    private KeySet keysFor(@Nullable QueueType type) {
        return keysByType.computeIfAbsent(Optional.ofNullable(type), own -> keysWith(own.stream()));
    }

    private KeySet keysWith(Stream<QueueType> types) {
        List<PolicyPlugin> offering = new ArrayList<>(List.of(coreKeys));
        types.forEach(offering::add);
        offering.addAll(plugins.policyPlugins().all());
        return new KeySet(offering);
    }

    private static PolicySubject subjectOf(VirtualHost host, Exchange exchange) {
        return new PolicySubject(
                host.name(),
                Binding.Target.EXCHANGE,
                exchange.name(),
                exchange.definition().type());
    }

    private static PolicySubject subjectOf(VirtualHost host, HostedQueue queue) {
        return new PolicySubject(
                host.name(), Binding.Target.QUEUE, queue.name(), queue.spec().type());
    }
}
