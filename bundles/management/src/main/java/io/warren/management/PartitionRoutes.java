package io.warren.management;

import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.post;
import static io.warren.management.Operation.put;

import io.warren.api.admin.PartitionAdmin;
import io.warren.api.status.StrategyInfo;
import io.warren.formats.JsonObject;
import io.warren.formats.PartitionFields;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The partition strategy, its history, and healing. */
final class PartitionRoutes {
    private static final String STRATEGY = "/api/partition-strategy";

    static final List<Route<Operation>> ALL = List.of(
            get(
                    STRATEGY,
                    call -> call.find(
                            PartitionFields.STRATEGY,
                            partitions(call).strategies(),
                            call.flag("shadow") ? StrategyInfo::shadow : StrategyInfo::active)),
            put(STRATEGY, PartitionRoutes::choose),
            delete(
                    STRATEGY,
                    call -> Replies.done(
                            () -> partitions(call).clearStrategy(call.flag("shadow"), call.flag("force")))),
            get(
                    "/api/partition-strategies",
                    call -> call.list(PartitionFields.STRATEGY, partitions(call).strategies())),
            get(
                    "/api/partition-history",
                    call -> call.list(PartitionFields.EVENT, partitions(call).history())),
            post("/api/heal", PartitionRoutes::heal));

    private PartitionRoutes() {}

    private static Response choose(Call call) throws IOException {
        JsonObject body = call.json();
        Map<String, String> settings = new TreeMap<>();
        body.table("settings").toMap().forEach((key, value) -> settings.put(key, textOf(key, value)));
        String name = body.text("name");
        boolean shadow = body.flag("shadow", call.flag("shadow"));
        boolean force = body.flag("force", call.flag("force"));
        return Replies.done(() -> partitions(call).setStrategy(name, settings, shadow, force));
    }

    private static String textOf(String key, Object value) {
        if (value instanceof List<?> values) {
            return values.stream().map(each -> textOf(key, each)).collect(Collectors.joining(","));
        } else if (value instanceof String || value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        throw Replies.badRequest("the setting '" + key + "' must be text, a number, a flag or an array of those");
    }

    private static Response heal(Call call) throws IOException {
        String winner = call.json().text("winner");
        return Replies.done(() -> partitions(call).heal(winner));
    }

    private static PartitionAdmin partitions(Call call) {
        return call.admin().partitions();
    }
}
