package io.warren.management;

import static io.warren.formats.TopologyFields.BINDING;
import static io.warren.formats.TopologyFields.propertiesKey;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;

import io.warren.api.admin.TopologyAdmin;
import io.warren.api.definition.Binding;
import io.warren.api.definition.InHost;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import io.warren.http.Segments;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Bindings. An instance serves those to one kind of destination, which the path has in the variable of that kind's name. */
final class BindingRoutes {
    private static final BindingRoutes TO_QUEUE =
            new BindingRoutes(Binding.Target.QUEUE, call -> call.variable("queue"));
    private static final BindingRoutes TO_EXCHANGE =
            new BindingRoutes(Binding.Target.EXCHANGE, call -> call.exchange("exchange"));

    static final List<Route<Operation>> ALL = Stream.of(
                    List.of(
                            get("/api/bindings", BindingRoutes::listAll),
                            get("/api/bindings/{vhost}", BindingRoutes::listAll),
                            get("/api/queues/{vhost}/{queue}/bindings", TO_QUEUE::listTo),
                            get("/api/exchanges/{vhost}/{exchange}/bindings/destination", TO_EXCHANGE::listTo),
                            get("/api/exchanges/{vhost}/{source}/bindings/source", BindingRoutes::listFrom)),
                    TO_QUEUE.under("/api/bindings/{vhost}/e/{source}/q/{queue}"),
                    TO_EXCHANGE.under("/api/bindings/{vhost}/e/{source}/e/{exchange}"))
            .flatMap(List::stream)
            .toList();

    private final Binding.Target target;
    private final Function<Call, String> destination;

    private BindingRoutes(Binding.Target target, Function<Call, String> destination) {
        this.target = target;
        this.destination = destination;
    }

    private List<Route<Operation>> under(String path) {
        return List.of(
                get(path, call -> list(call, between(call))),
                post(path, this::bind),
                get(path + "/{key}", call -> call.show(BINDING, new InHost<>(call.virtualHost(), named(call)))),
                delete(
                        path + "/{key}",
                        call -> Replies.done(() -> topology(call).unbind(call.virtualHost(), named(call)))));
    }

    private static Response listAll(Call call) {
        return call.list(BINDING, topology(call).bindings(call.scope()));
    }

    private static Response listFrom(Call call) {
        return list(call, topology(call).bindingsFrom(call.virtualHost(), call.exchange("source")).stream());
    }

    private Response listTo(Call call) {
        return list(call, toDestination(call));
    }

    private Response bind(Call call) throws IOException {
        Binding binding = Shapes.binding(call.exchange("source"), target, destination.apply(call), call.json());
        topology(call).bind(call.virtualHost(), binding);
        // Relative to the request's path, so it holds behind any proxy.
        String location = Segments.encode(binding.destination()) + "/" + Segments.encode(propertiesKey(binding));
        return Response.empty(201).with(Map.of("Location", location));
    }

    private Stream<Binding> toDestination(Call call) {
        return topology(call).bindingsTo(call.virtualHost(), target, destination.apply(call)).stream();
    }

    private Stream<Binding> between(Call call) {
        return toDestination(call).filter(binding -> binding.source().equals(call.exchange("source")));
    }

    private Binding named(Call call) {
        return between(call)
                .filter(binding -> propertiesKey(binding).equals(call.variable("key")))
                .findFirst()
                .orElseThrow(Replies::notFound);
    }

    private static Response list(Call call, Stream<Binding> bindings) {
        return call.list(
                BINDING,
                bindings.map(binding -> new InHost<>(call.virtualHost(), binding))
                        .toList());
    }

    private static TopologyAdmin topology(Call call) {
        return call.admin().topology();
    }
}
