package io.warren.management;

import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;

/** What a route does. */
@FunctionalInterface
interface Operation {
    Response run(Call call) throws IOException;

    static Route<Operation> get(String pattern, Operation operation) {
        return new Route<>("GET", pattern, operation);
    }

    static Route<Operation> put(String pattern, Operation operation) {
        return new Route<>("PUT", pattern, operation);
    }

    static Route<Operation> post(String pattern, Operation operation) {
        return new Route<>("POST", pattern, operation);
    }

    static Route<Operation> delete(String pattern, Operation operation) {
        return new Route<>("DELETE", pattern, operation);
    }
}
