package io.warren.http;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A route table. The first route that fits wins, and a route for GET serves HEAD too. */
public final class Routes<T> {
    /** A route's target, with the segments that its pattern names. */
    public record Match<T>(T target, Map<String, String> variables) {}

    private record Entry<T>(Route<T> route, List<String> pattern) {}

    private final List<Entry<T>> entries;

    public Routes(List<Route<T>> routes) {
        this.entries = routes.stream()
                .map(route -> new Entry<>(route, Segments.of(route.pattern())))
                .toList();
    }

    /** Finds the route, or refuses: with 404 if no pattern fits the path, and 405 if none that fits is for the method. */
    public Match<T> match(String method, List<String> path) {
        String wanted = method.equals("HEAD") ? "GET" : method;
        Set<String> allowed = new TreeSet<>();
        for (Entry<T> entry : entries) {
            Map<String, String> variables = bind(entry.pattern(), path);
            if (variables == null) {
                continue;
            }
            if (entry.route().method().equals(wanted)) {
                return new Match<>(entry.route().target(), variables);
            }
            allowed.add(entry.route().method());
        }
        if (allowed.isEmpty()) {
            throw new HttpException(404, "Not Found");
        }
        if (allowed.contains("GET")) {
            allowed.add("HEAD");
        }
        throw new HttpException(405, "Method Not Allowed", Map.of("Allow", String.join(", ", allowed)));
    }

    private static @Nullable Map<String, String> bind(List<String> pattern, List<String> path) {
        if (pattern.size() != path.size()) {
            return null;
        }
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i < path.size(); i++) {
            String part = pattern.get(i);
            if (part.startsWith("{")) {
                variables.put(part.substring(1, part.length() - 1), path.get(i));
            } else if (!part.equals(path.get(i))) {
                return null;
            }
        }
        return variables;
    }
}
