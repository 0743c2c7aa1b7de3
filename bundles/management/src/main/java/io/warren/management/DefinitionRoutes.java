package io.warren.management;

import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;

import io.warren.formats.DefinitionsExport;
import io.warren.formats.DefinitionsFile;
import io.warren.formats.DefinitionsImport;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Export and import, of everything or of one virtual host. */
final class DefinitionRoutes {
    private static final Logger LOG = LoggerFactory.getLogger(DefinitionRoutes.class);

    static final List<Route<Operation>> ALL = List.of(
            get("/api/definitions", DefinitionRoutes::export),
            post("/api/definitions", DefinitionRoutes::load),
            get("/api/definitions/{vhost}", DefinitionRoutes::export),
            post("/api/definitions/{vhost}", DefinitionRoutes::load));

    private DefinitionRoutes() {}

    private static Response export(Call call) {
        return Replies.json(200, DefinitionsExport.of(call.admin(), call.scope()));
    }

    private static Response load(Call call) throws IOException {
        byte[] body = call.request().body();
        byte[] json = call.request()
                .header("Content-Type")
                .flatMap(Form::boundaryOf)
                .map(boundary -> Form.field("file", boundary, body))
                .orElse(body);
        DefinitionsImport.apply(
                        List.of(new DefinitionsFile("upload", json)),
                        call.scope(),
                        call.admin().definitions())
                .forEach(remark -> LOG.warn("Importing definitions: {}", remark));
        return Response.empty(204);
    }
}
