package io.warren.management;

import static io.warren.formats.TopologyFields.EXCHANGE;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.admin.TopologyAdmin;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;

/** Exchanges. */
final class ExchangeRoutes {
    static final List<Route<Operation>> ALL = List.of(
            get("/api/exchanges", ExchangeRoutes::list),
            get("/api/exchanges/{vhost}", ExchangeRoutes::list),
            get("/api/exchanges/{vhost}/{exchange}", ExchangeRoutes::show),
            put("/api/exchanges/{vhost}/{exchange}", ExchangeRoutes::declare),
            delete("/api/exchanges/{vhost}/{exchange}", ExchangeRoutes::remove));

    private ExchangeRoutes() {}

    private static Response list(Call call) {
        return call.list(EXCHANGE, call.admin().topology().exchanges(call.scope()));
    }

    private static Response show(Call call) {
        return call.show(EXCHANGE, call.admin().topology().exchange(call.virtualHost(), call.exchange("exchange")));
    }

    private static Response declare(Call call) throws IOException {
        ExchangeDefinition exchange = Shapes.exchange(call.exchange("exchange"), call.json());
        return Replies.stored(call.admin().topology().declareExchange(call.virtualHost(), exchange));
    }

    private static Response remove(Call call) {
        TopologyAdmin topology = call.admin().topology();
        return Replies.done(
                () -> topology.deleteExchange(call.virtualHost(), call.exchange("exchange"), call.flag("if-unused")));
    }
}
