package io.warren.metrics;

import io.warren.api.admin.Admin;
import io.warren.http.Handler;
import io.warren.http.Request;
import io.warren.http.Response;
import io.warren.http.Route;
import io.warren.http.Routes;
import io.warren.spi.config.MetricsSettings;
import io.warren.spi.config.Settings;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Answers scrapes. */
final class MetricsHandler implements Handler {
    private enum Kind {
        USUAL,
        PER_OBJECT,
        DETAILED
    }

    private final Gate gate;
    private final boolean perObject;
    private final Routes<Kind> routes;

    MetricsHandler(Gate gate, Settings settings) {
        this.gate = gate;
        this.perObject = settings.get(MetricsSettings.PER_OBJECT);
        String path = settings.get(MetricsSettings.PATH);
        this.routes = new Routes<>(List.of(
                new Route<>("GET", path + "/", Kind.USUAL),
                new Route<>("GET", path + "/per-object", Kind.PER_OBJECT),
                new Route<>("GET", path + "/detailed", Kind.DETAILED)));
    }

    @Override
    public Response handle(Request request) {
        Admin admin = gate.admit(request.client().getAddress(), request.credentials());
        Kind kind = routes.match(request.method(), request.path()).target();
        Snapshot snapshot =
                new Snapshot(admin, kind == Kind.DETAILED ? new LinkedHashSet<>(request.queries("vhost")) : Set.of());
        return Response.of(200, Exposition.CONTENT_TYPE, body -> {
            OutputStream buffered = new BufferedOutputStream(body);
            Exposition out = new Exposition(buffered);
            if (kind == Kind.DETAILED) {
                Scrapes.detailed(snapshot, request.queries("family"), out);
            } else if (kind == Kind.PER_OBJECT || perObject) {
                Scrapes.perObject(snapshot, out);
            } else {
                Scrapes.aggregated(snapshot, out);
            }
            buffered.flush();
        });
    }
}
