package io.warren.core.plugin;

import io.warren.spi.queue.QueueType;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.storage.LogProvider;

/** Every plugin that is present now. */
public record Plugins(
        Registry<ExchangeType> exchangeTypes, Registry<QueueType> queueTypes, Registry<LogProvider> logProviders) {
    public Plugins() {
        this(new Registry<>(), new Registry<>(), new Registry<>());
    }
}
