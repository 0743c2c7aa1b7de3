package io.warren.core.topology;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.core.count.Meter;
import io.warren.core.policy.CoreKeys;
import io.warren.core.policy.Effective;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.routing.Router;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An exchange and the bindings from it. The catalog's thread changes it; any thread routes through it. */
public final class Exchange implements Destination {
    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

    /** A router, and the plugin that made it. */
    record Routing(ExchangeType type, Router<Destination> router, boolean byKeyAlone) {}

    private final ExchangeDefinition definition;
    private final String description;
    private final Meter meter = new Meter();
    private final Map<Binding, Destination> bindings = new LinkedHashMap<>();
    private volatile @Nullable Routing routing;
    private volatile Effective effective;
    private volatile @Nullable String alternate;

    Exchange(ExchangeDefinition definition, String description) {
        this.definition = definition;
        this.description = description;
        this.effective = Effective.declared(definition.arguments());
    }

    public Effective effective() {
        return effective;
    }

    public Meter meter() {
        return meter;
    }

    public ExchangeDefinition definition() {
        return definition;
    }

    public String name() {
        return definition.name();
    }

    @Nullable
    String alternate() {
        return alternate;
    }

    /** For the catalog's thread alone. */
    public Set<Binding> bindings() {
        return bindings.keySet();
    }

    /** @throws BrokerException if its plugin is missing, or failed while it was given the bindings */
    Routing routing() {
        Routing current = routing;
        if (current == null) {
            throw ReplyCode.PRECONDITION_FAILED.because(this + " is unavailable: the plugin for exchange type '"
                    + definition.type() + "' is missing or has failed");
        }
        return current;
    }

    /** Routes with this plugin from now on, or refuses to route if there is none. */
    void configure(@Nullable ExchangeType type, Effective newEffective) {
        effective = newEffective;
        alternate = CoreKeys.ALTERNATE_EXCHANGE.in(newEffective.arguments()).orElse(null);
        Routing current = routing;
        if (type == null) {
            routing = null;
        } else if (current == null || !current.type().equals(type)) {
            guard(() -> {
                Router<Destination> router = type.newRouter(definition);
                bindings.forEach(router::bind);
                routing = new Routing(type, router, type.routesByKeyAlone());
            });
        }
    }

    void bind(Binding binding, Destination destination) {
        bindings.put(binding, destination);
        changeRouter(router -> router.bind(binding, destination));
    }

    void unbind(Binding binding) {
        bindings.remove(binding);
        changeRouter(router -> router.unbind(binding));
    }

    private void changeRouter(Consumer<Router<Destination>> change) {
        Routing current = routing;
        if (current != null) {
            guard(() -> change.accept(current.router()));
        }
    }

    /** A router that has missed a change would misroute, so it is dropped. */
    private void guard(Runnable pluginCode) {
        try {
            pluginCode.run();
        } catch (RuntimeException | Error e) {
            LOG.error("The plugin of {} failed; the exchange refuses messages until the plugin is replaced", this, e);
            routing = null;
        }
    }

    @Override
    public String toString() {
        return description;
    }
}
