package io.warren.routing;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.routing.Router;
import java.util.Map;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Routes by comparing a message's headers with each binding's arguments. */
@Component
public final class HeadersExchange implements ExchangeType {
    @Override
    public String name() {
        return "headers";
    }

    @Override
    public void checkBinding(Binding binding) {
        HeaderPattern.of(binding.arguments());
    }

    @Override
    public boolean routesByKeyAlone() {
        return false;
    }

    @Override
    public <D> Router<D> newRouter(ExchangeDefinition exchange) {
        return new HeadersRouter<>();
    }

    private record Rule<D>(HeaderPattern pattern, D destination) {}

    private static final class HeadersRouter<D> implements Router<D> {
        private final Destinations<Rule<D>> rules = new Destinations<>();

        @Override
        public void bind(Binding binding, D destination) {
            rules.add(binding, new Rule<>(HeaderPattern.of(binding.arguments()), destination));
        }

        @Override
        public void unbind(Binding binding) {
            rules.remove(binding);
        }

        @Override
        public void route(Message message, String routingKey, Consumer<D> found) {
            Map<String, Object> headers = message.properties().headers().toMap();
            headers.replaceAll((name, value) -> FieldTable.widen(value));
            rules.forEach(rule -> {
                if (rule.pattern().matches(headers)) {
                    found.accept(rule.destination());
                }
            });
        }
    }
}
