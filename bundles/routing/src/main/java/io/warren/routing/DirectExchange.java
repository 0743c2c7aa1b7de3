package io.warren.routing;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.message.Message;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.routing.Router;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Routes to the bindings whose key equals the message's. */
@Component
public final class DirectExchange implements ExchangeType {
    @Override
    public String name() {
        return "direct";
    }

    @Override
    public boolean routesByKeyAlone() {
        return true;
    }

    @Override
    public <D> Router<D> newRouter(ExchangeDefinition exchange) {
        return new DirectRouter<>();
    }

    private static final class DirectRouter<D> implements Router<D> {
        private final Map<String, Destinations<D>> byKey = new ConcurrentHashMap<>();

        @Override
        public void bind(Binding binding, D destination) {
            byKey.computeIfAbsent(binding.routingKey(), key -> new Destinations<>())
                    .add(binding, destination);
        }

        @Override
        public void unbind(Binding binding) {
            byKey.computeIfPresent(binding.routingKey(), (key, destinations) -> {
                destinations.remove(binding);
                return destinations.isEmpty() ? null : destinations;
            });
        }

        @Override
        public void route(Message message, String routingKey, Consumer<D> found) {
            Destinations<D> destinations = byKey.get(routingKey);
            if (destinations != null) {
                destinations.forEach(found);
            }
        }
    }
}
