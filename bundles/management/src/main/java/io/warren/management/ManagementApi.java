package io.warren.management;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.Administration;
import io.warren.api.session.Broker;
import io.warren.api.session.Login;
import io.warren.http.Credentials;
import io.warren.http.Handler;
import io.warren.http.HttpException;
import io.warren.http.Request;
import io.warren.http.Response;
import io.warren.http.Route;
import io.warren.http.Routes;
import io.warren.http.Segments;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** Finds a request's route, logs its user in, and turns a refusal into an answer. */
public final class ManagementApi implements Handler {
    private static final Map<String, String> UNCACHED = Map.of("Cache-Control", "no-store");

    private final Broker broker;
    private final Administration administration;
    private final List<String> prefix;
    private final Routes<Operation> routes = new Routes<>(table());

    ManagementApi(Broker broker, Administration administration, String pathPrefix) {
        this.broker = broker;
        this.administration = administration;
        this.prefix = Segments.of(pathPrefix + "/");
    }

    /** Every route, as in {@code GET /api/queues/{vhost}}. */
    public static List<String> routeNames() {
        return table().stream()
                .map(route -> route.method() + " " + route.pattern())
                .toList();
    }

    private static List<Route<Operation>> table() {
        return Stream.of(
                        NodeRoutes.ALL,
                        HealthRoutes.ALL,
                        HostRoutes.ALL,
                        UserRoutes.ALL,
                        PermissionRoutes.ALL,
                        LimitRoutes.ALL,
                        PolicyRoutes.ALL,
                        ParameterRoutes.ALL,
                        ExchangeRoutes.ALL,
                        QueueRoutes.ALL,
                        ReplicaRoutes.ALL,
                        PartitionRoutes.ALL,
                        BindingRoutes.ALL,
                        MessageRoutes.ALL,
                        ClientRoutes.ALL,
                        DefinitionRoutes.ALL,
                        CtlRoutes.ALL)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public Response handle(Request request) throws IOException {
        return answer(request).with(UNCACHED);
    }

    private Response answer(Request request) throws IOException {
        try {
            Routes.Match<Operation> route = routes.match(request.method(), pathAfterPrefix(request));
            CrossSite.refuse(request);
            return route.target().run(new Call(request, administration.as(logIn(request)), route.variables()));
        } catch (HttpException refusal) {
            return Replies.refusal(refusal);
        } catch (BrokerException refusal) {
            return Replies.refusal(refusal, request.method());
        }
    }

    private List<String> pathAfterPrefix(Request request) {
        List<String> path = request.path();
        if (Collections.indexOfSubList(path, prefix) != 0) {
            throw Replies.notFound();
        }
        return path.subList(prefix.size(), path.size());
    }

    private Login logIn(Request request) {
        Credentials given = request.credentials().orElseThrow(() -> new HttpException(401, "Login required"));
        try {
            return broker.authenticate(
                            given.user(), given.password(), request.client().getAddress())
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof BrokerException refusal && refusal.code() == ReplyCode.ACCESS_REFUSED) {
                // One answer for every cause, so that it tells nothing about the user.
                throw new HttpException(401, "Login failed");
            }
            throw e;
        }
    }
}
