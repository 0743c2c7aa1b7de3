package io.warren.routing;

import io.warren.api.definition.ExchangeDefinition;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.routing.Router;
import org.osgi.service.component.annotations.Component;

/** Routes by patterns of dot-separated words, in which {@code *} stands for one word and {@code #} for any number. */
@Component
public final class TopicExchange implements ExchangeType {
    @Override
    public String name() {
        return "topic";
    }

    @Override
    public boolean routesByKeyAlone() {
        return true;
    }

    @Override
    public <D> Router<D> newRouter(ExchangeDefinition exchange) {
        return new TopicTrie<>();
    }
}
