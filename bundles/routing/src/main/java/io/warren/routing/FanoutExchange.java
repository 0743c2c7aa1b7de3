package io.warren.routing;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.message.Message;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.routing.Router;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Routes to every binding. */
@Component
public final class FanoutExchange implements ExchangeType {
    @Override
    public String name() {
        return "fanout";
    }

    @Override
    public boolean routesByKeyAlone() {
        return true;
    }

    @Override
    public <D> Router<D> newRouter(ExchangeDefinition exchange) {
        return new FanoutRouter<>();
    }

    private static final class FanoutRouter<D> implements Router<D> {
        private final Destinations<D> destinations = new Destinations<>();

        @Override
        public void bind(Binding binding, D destination) {
            destinations.add(binding, destination);
        }

        @Override
        public void unbind(Binding binding) {
            destinations.remove(binding);
        }

        @Override
        public void route(Message message, String routingKey, Consumer<D> found) {
            destinations.forEach(found);
        }
    }
}
