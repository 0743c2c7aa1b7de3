package io.warren.routing;

import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The headers that a binding asks for: all of them, or any one. Integers match whatever their width. */
record HeaderPattern(boolean needsAll, List<Map.Entry<String, Object>> wanted) {
    private static final String MODE = "x-match";
    private static final List<String> MODES = List.of("all", "any", "all-with-x", "any-with-x");

    static HeaderPattern of(FieldTable arguments) {
        Map<String, Object> entries = arguments.toMap();
        Object given = Objects.requireNonNullElse(entries.remove(MODE), "all");
        if (!(given instanceof String mode) || !MODES.contains(mode)) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "Invalid x-match field value " + given + "; expected one of " + MODES);
        }
        List<Map.Entry<String, Object>> wanted = entries.entrySet().stream()
                .filter(entry -> mode.endsWith("-with-x") || !entry.getKey().startsWith("x-"))
                .map(entry -> Map.entry(entry.getKey(), FieldTable.widen(entry.getValue())))
                .toList();
        return new HeaderPattern(mode.startsWith("all"), wanted);
    }

    boolean matches(Map<String, Object> headers) {
        for (Map.Entry<String, Object> entry : wanted) {
            Object actual = headers.get(entry.getKey());
            boolean met = actual != null
                    && (entry.getValue() == FieldTable.Void.VALUE
                            || entry.getValue().equals(actual));
            if (met != needsAll) {
                return met;
            }
        }
        return needsAll;
    }
}
