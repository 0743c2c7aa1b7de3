package io.warren.core.admin;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.InvalidDefinitionsException;
import io.warren.api.admin.Remark;
import io.warren.api.definition.Binding;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.InHost;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.Policy;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.topology.Catalog;
import io.warren.core.topology.Change;
import io.warren.core.topology.DeclarationRules;
import io.warren.core.topology.Kind;
import io.warren.core.topology.Names;
import io.warren.core.topology.VirtualHost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a whole import against itself and against what exists, and works out its changes. Made on the catalog's thread. */
final class ImportPlan {
    private final Catalog catalog;
    private final List<Change> changes = new ArrayList<>();
    private final List<Remark> mistakes = new ArrayList<>();
    private final List<Remark> remarks = new ArrayList<>();

    // What will exist, the import included. Something with a mistake counts too, so that one slip is reported once.
    private final Map<String, VirtualHostDefinition> hosts = new HashMap<>();
    private final Map<String, Long> queueCounts = new HashMap<>();
    private final Set<String> users = new HashSet<>();
    private final Map<InHost<String>, String> newExchangeTypes = new HashMap<>();
    private final Set<InHost<String>> newQueues = new HashSet<>();
    private final Set<InHost<Binding>> newBindings = new HashSet<>();

    ImportPlan(Catalog catalog, Definitions given) {
        this.catalog = catalog;
        catalog.hosts().forEach(host -> hosts.put(host.name(), host.definition()));
        catalog.hosts()
                .forEach(host ->
                        queueCounts.put(host.name(), (long) host.queues().size()));
        catalog.entries().under(Kind.USER).forEach(user -> users.add(user.name()));
        given.virtualHosts().forEach(this::addHost);
        given.virtualHostLimits().forEach(this::addLimits);
        given.users().forEach(this::addUser);
        given.permissions().forEach(rule -> addRule(Kind.PERMISSION, rule, Validation.faultsOf(rule)));
        given.topicPermissions().forEach(rule -> addRule(Kind.TOPIC_PERMISSION, rule, Validation.faultsOf(rule)));
        given.globalParameters().forEach(this::addGlobalParameter);
        given.policies().forEach(this::addPolicy);
        given.parameters().forEach(this::addParameter);
        given.exchanges().forEach(this::addExchange);
        given.queues().forEach(this::addQueue);
        given.bindings().forEach(binding -> addBinding(binding, false));
        given.optionalBindings().forEach(binding -> addBinding(binding, true));
    }

    /** The changes, if there was no mistake. */
    List<Change> changes() {
        if (!mistakes.isEmpty()) {
            throw new InvalidDefinitionsException(mistakes);
        }
        return changes;
    }

    List<Remark> mistakes() {
        return mistakes;
    }

    List<Remark> remarks() {
        return remarks;
    }

    private void addHost(VirtualHostDefinition given) {
        VirtualHostDefinition existing = hosts.get(given.name());
        VirtualHostDefinition host = existing == null
                ? given
                : existing.withMetadata(
                        given.description().isEmpty() ? existing.description() : given.description(),
                        given.tags().isEmpty() ? existing.tags() : given.tags(),
                        given.defaultQueueType() == null ? existing.defaultQueueType() : given.defaultQueueType());
        hosts.put(host.name(), host);
        String about = "vhost '" + host.name() + "'";
        put(Kind.HOST, host, given, about, Validation.faultsOf(host));
        String type = host.defaultQueueType();
        if (type != null && catalog.plugins().queueTypes().find(type) == null) {
            remarks.add(new Remark(
                    given,
                    about + ": no plugin for its default queue type '" + type
                            + "' is installed, so durable queues must name another"));
        }
    }

    private void addLimits(InHost<Map<String, Long>> limits) {
        String about = "the limits of vhost '" + limits.virtualHost() + "'";
        hostFor(limits, limits.virtualHost(), about)
                .map(host -> host.withLimits(limits.definition()))
                .ifPresent(host -> {
                    hosts.put(host.name(), host);
                    put(Kind.HOST, host, limits, about, Validation.faultsOf(host));
                });
    }

    private void addUser(User user) {
        users.add(user.name());
        User kept = catalog.entries()
                .find(Kind.USER, user.name())
                .filter(existing -> user.limits().isEmpty())
                .map(existing -> user.withLimits(existing.limits()))
                .orElse(user);
        put(Kind.USER, kept, user, "user '" + user.name() + "'", Validation.faultsOf(user));
    }

    private <T> void addRule(Kind<T> kind, T rule, List<String> faults) {
        List<String> hostAndUser = kind.keyOf(rule);
        String about = "the " + kind.name() + " of " + Names.describe(hostAndUser.get(0), "user", hostAndUser.get(1));
        hostFor(rule, hostAndUser.get(0), about);
        if (!users.contains(hostAndUser.get(1))) {
            faults.add("the user is not defined");
        }
        put(kind, rule, rule, about, faults);
    }

    private void addGlobalParameter(GlobalParameter parameter) {
        // It identifies the cluster that made the file.
        if (!parameter.name().equals("internal_cluster_id")) {
            put(
                    Kind.GLOBAL_PARAMETER,
                    parameter,
                    parameter,
                    "global parameter '" + parameter.name() + "'",
                    Validation.faultsOf(parameter));
        }
    }

    private void addPolicy(Policy policy) {
        String about = Names.describe(
                policy.virtualHost(),
                policy.kind() == Policy.Kind.OPERATOR ? "operator policy" : "policy",
                policy.name());
        hostFor(policy, policy.virtualHost(), about);
        put(Kind.POLICY, policy, policy, about, Validation.faultsOf(policy, catalog.policyKeys()));
        List<String> unknown = catalog.policyKeys().unknownKeys(policy);
        if (!unknown.isEmpty()) {
            remarks.add(new Remark(
                    policy,
                    about + ": kept, but not in effect, as no installed plugin offers it: "
                            + String.join(", ", unknown)));
        }
    }

    private void addParameter(Parameter parameter) {
        String about = Names.describe(parameter.virtualHost(), "parameter", parameter.name());
        hostFor(parameter, parameter.virtualHost(), about);
        put(Kind.PARAMETER, parameter, parameter, about, Validation.faultsOf(parameter));
        remarks.add(new Remark(
                parameter,
                about + ": kept, but not in effect, as component '" + parameter.component() + "' is not installed"));
    }

    private void addExchange(InHost<ExchangeDefinition> given) {
        String host = given.virtualHost();
        ExchangeDefinition exchange = given.definition();
        String about = Names.describe(host, "exchange", exchange.name());
        if (hostFor(given, host, about).isPresent()
                && !Names.isReserved(exchange.name())
                && exchangeType(host, exchange.name()).isEmpty()) {
            newExchangeTypes.put(new InHost<>(host, exchange.name()), exchange.type());
            attempt(given, about, () -> {
                checkName(exchange.name());
                catalog.rules().checkExchange(host, exchange);
                changes.add(new Change.AddExchange(host, exchange));
            });
        }
    }

    private void addQueue(InHost<QueueDefinition> given) {
        QueueDefinition queue = given.definition();
        String about = Names.describe(given.virtualHost(), "queue", queue.name());
        hostFor(given, given.virtualHost(), about)
                .filter(host ->
                        !Names.isReserved(queue.name()) && !queue.exclusive() && !hasQueue(host.name(), queue.name()))
                .ifPresent(host -> {
                    newQueues.add(new InHost<>(host.name(), queue.name()));
                    attempt(given, about, () -> {
                        checkName(queue.name());
                        DeclarationRules.checkQueueLimit(
                                host, queue, queueCounts.merge(host.name(), 1L, Long::sum) - 1);
                        changes.add(
                                new Change.AddQueue(host.name(), catalog.rules().specify(host, queue, null)));
                    });
                });
    }

    private static void checkName(String name) {
        if (name.isEmpty() || !Names.clean(name).equals(name)) {
            throw ReplyCode.PRECONDITION_FAILED.because("the name is empty or has a line break");
        }
    }

    private void addBinding(InHost<Binding> given, boolean optional) {
        String host = given.virtualHost();
        Binding binding = given.definition();
        boolean toQueue = binding.target() == Binding.Target.QUEUE;
        String about = "the binding from '" + binding.source() + "' to "
                + Names.describe(host, toQueue ? "queue" : "exchange", binding.destination());
        boolean implicit =
                binding.source().isEmpty() && toQueue && binding.routingKey().equals(binding.destination());
        if (hostFor(given, host, about).isEmpty() || implicit || hasBinding(host, binding) || !newBindings.add(given)) {
            return;
        }
        Optional<String> sourceType = exchangeType(host, binding.source());
        boolean hasDestination = toQueue
                ? hasQueue(host, binding.destination())
                : exchangeType(host, binding.destination()).isPresent();
        if (sourceType.isPresent() && hasDestination) {
            attempt(given, about, () -> {
                Names.checkNotDefaultExchange(binding.source());
                Names.checkNotDefaultExchange(binding.destination());
                DeclarationRules.checkBinding(binding, catalog.rules().exchangeType(sourceType.get()));
                changes.add(new Change.AddBinding(host, binding));
            });
            return;
        }
        String absent = sourceType.isEmpty() ? binding.source() : binding.destination();
        if (optional || Names.isReserved(absent)) {
            remarks.add(new Remark(given, about + ": passed over, as '" + absent + "' is not defined"));
        } else {
            mistakes.add(new Remark(given, about + ": '" + absent + "' is not defined"));
        }
    }

    private Optional<String> exchangeType(String host, String name) {
        return Optional.ofNullable(newExchangeTypes.get(new InHost<>(host, name)))
                .or(() -> catalog.findHost(host)
                        .map(existing -> existing.findExchange(name))
                        .map(exchange -> exchange.definition().type()))
                .or(() -> VirtualHost.BUILT_IN.stream()
                        .filter(exchange -> exchange.name().equals(name))
                        .map(ExchangeDefinition::type)
                        .findAny());
    }

    private boolean hasQueue(String host, String name) {
        return newQueues.contains(new InHost<>(host, name))
                || catalog.findHost(host)
                        .map(existing -> existing.findQueue(name))
                        .isPresent();
    }

    private boolean hasBinding(String host, Binding binding) {
        return catalog.findHost(host)
                .filter(existing -> existing.bindingsTo(binding.target(), binding.destination())
                        .contains(binding))
                .isPresent();
    }

    private Optional<VirtualHostDefinition> hostFor(Object subject, String host, String about) {
        if (!hosts.containsKey(host)) {
            mistakes.add(new Remark(subject, about + ": the vhost is not defined"));
        }
        return Optional.ofNullable(hosts.get(host));
    }

    private <T> void put(Kind<T> kind, T entry, Object subject, String about, List<String> faults) {
        faults.forEach(fault -> mistakes.add(new Remark(subject, about + ": " + fault)));
        changes.add(new Change.Put<>(kind, entry));
    }

    private void attempt(Object subject, String about, Runnable step) {
        try {
            step.run();
        } catch (BrokerException refusal) {
            mistakes.add(new Remark(
                    subject, refusal.detail().contains(about) ? refusal.detail() : about + ": " + refusal.detail()));
        }
    }
}
