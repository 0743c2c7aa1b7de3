package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Http;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A test's mirroring policies. Each covers the queue of its own name, and those that begin with that name and a dot.
 * Afterwards they are removed from the shared cluster, with their queues.
 */
final class Policies implements AfterTestExecutionCallback {
    static final Definition ALL = new Definition(Map.of("ha-mode", "all"));

    record Definition(Map<String, Object> keys) {
        Definition with(String key, Object value) {
            var more = new HashMap<>(keys);
            more.put(key, value);
            return new Definition(more);
        }

        Definition syncedManually() {
            return with("ha-sync-mode", "manual");
        }

        Definition promotedOnlyWhenSynced() {
            return with("ha-promote-on-failure", "when-synced");
        }
    }

    private final Clusters clusters;
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    Policies(Clusters clusters) {
        this.clusters = clusters;
    }

    static Definition exactly(int copies) {
        return new Definition(Map.of("ha-mode", "exactly", "ha-params", copies));
    }

    static Definition nodes(Broker... nodes) {
        return new Definition(Map.of("ha-mode", "nodes", "ha-params", Status.names(List.of(nodes))));
    }

    void set(Broker through, String name, Definition definition) {
        names.add(name);
        through.management()
                .put(
                        path(name),
                        Map.of("pattern", pattern(name), "apply-to", "queues", "definition", definition.keys()))
                .ok();
    }

    void clear(Broker through, String name) {
        through.management().delete(path(name)).ok();
    }

    /** After a failure the shared cluster is thrown away. */
    @Override
    public void afterTestExecution(ExtensionContext context) {
        if (names.isEmpty()
                || !clusters.usesShared()
                || context.getExecutionException().isPresent()) {
            return;
        }
        Http http = clusters.shared().node(0).management();
        for (JsonNode queue :
                http.get("/api/queues?columns=name,exclusive").ok().json()) {
            String name = queue.path("name").asText();
            if (covers(name) && !queue.path("exclusive").asBoolean()) {
                remove(http, Http.path("/api/queues/%s/%s", "/", name));
            }
        }
        names.forEach(name -> remove(http, path(name)));
    }

    private boolean covers(String queue) {
        return names.stream().anyMatch(name -> queue.matches(pattern(name)));
    }

    private static void remove(Http http, String path) {
        eventually()
                .untilAsserted(() -> assertThat(http.delete(path).status())
                        .as("DELETE %s", path)
                        .isIn(204, 404));
    }

    private static String pattern(String name) {
        return "^" + name + "(\\..*)?$";
    }

    private static String path(String name) {
        return Http.path("/api/policies/%s/%s", "/", name);
    }
}
