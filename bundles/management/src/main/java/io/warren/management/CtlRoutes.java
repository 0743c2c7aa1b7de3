package io.warren.management;

import static io.warren.management.Operation.post;

import io.warren.ctl.wire.CtlRequest;
import io.warren.ctl.wire.ReplyWriter;
import io.warren.http.HttpException;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/** Runs the commands of {@code warrenctl --url}. A command's own refusal is in the reply, with its exit code. */
final class CtlRoutes {
    static final List<Route<Operation>> ALL = List.of(post(CtlRequest.PATH, CtlRoutes::run));

    private CtlRoutes() {}

    private static Response run(Call call) throws IOException {
        CtlRequest request = parse(call.request().body());
        return Response.of(200, CtlRequest.MEDIA_TYPE, out -> ReplyWriter.answer(request, call.admin(), out));
    }

    private static CtlRequest parse(byte[] body) {
        try {
            return CtlRequest.readFrom(new ByteArrayInputStream(body));
        } catch (IOException e) {
            throw new HttpException(400, "the body is not a request from a matching version of warrenctl");
        }
    }
}
