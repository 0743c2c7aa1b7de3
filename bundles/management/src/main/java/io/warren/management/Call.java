package io.warren.management;

import io.warren.api.admin.Admin;
import io.warren.formats.Catalog;
import io.warren.formats.JsonObject;
import io.warren.http.HttpException;
import io.warren.http.Request;
import io.warren.http.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A request from a user who has logged in, with the variables of its route. */
record Call(Request request, Admin admin, Map<String, String> variables) {
    private static final String DEFAULT_EXCHANGE = "amq.default";

    String variable(String name) {
        return Objects.requireNonNull(variables.get(name), name);
    }

    String virtualHost() {
        return variable("vhost");
    }

    /** The virtual host, or null on a route that is about all of them. */
    @Nullable
    String scope() {
        return variables.get("vhost");
    }

    /** The default exchange has no name, so paths call it {@code amq.default}. */
    String exchange(String variable) {
        String name = variable(variable);
        return name.equals(DEFAULT_EXCHANGE) ? "" : name;
    }

    boolean flag(String parameter) {
        // Some of these guard a deletion, so a word that is neither is not taken for false.
        String value = request.query(parameter).orElse("false");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new HttpException(400, parameter + " must be true or false");
        }
        return value.equalsIgnoreCase("true");
    }

    JsonObject json() throws IOException {
        return JsonObject.parse(request.body());
    }

    <T> Response list(Catalog<T> catalog, List<T> rows) {
        return Replies.json(200, new Listing<>(this, catalog).of(rows));
    }

    <T> Response show(Catalog<T> catalog, T row) {
        return Replies.json(200, Columns.askedFor(this, catalog).view(row));
    }

    /** Shows the first row that is wanted, or answers 404. */
    <T> Response find(Catalog<T> catalog, List<T> rows, Predicate<T> wanted) {
        return show(catalog, rows.stream().filter(wanted).findFirst().orElseThrow(Replies::notFound));
    }
}
