package io.warren.core.plugin;

import io.warren.spi.auth.AuthBackend;
import io.warren.spi.node.DefinitionsLoader;
import io.warren.spi.node.Endpoint;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.replication.ReplicaProvider;
import io.warren.spi.resolver.Governor;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.storage.LogProvider;

/** Every plugin that is present now. */
public record Plugins(
        Registry<ExchangeType> exchangeTypes,
        Registry<QueueType> queueTypes,
        Registry<LogProvider> logProviders,
        Registry<ReplicaProvider> replicaProviders,
        Registry<MirrorProvider> mirrorProviders,
        Registry<PolicyPlugin> policyPlugins,
        Registry<AuthBackend> authBackends,
        Registry<Endpoint> endpoints,
        Registry<DefinitionsLoader> definitionsLoaders,
        Registry<Governor> governors) {
    public Plugins() {
        this(
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>(),
                new Registry<>());
    }
}
