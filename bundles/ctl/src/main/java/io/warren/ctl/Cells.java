package io.warren.ctl;

import io.warren.api.message.FieldTable;
import io.warren.formats.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Values as rabbitmqctl prints them, which for tables of arguments is as Erlang terms. */
final class Cells {
    private Cells() {}

    static String text(Object value) {
        if (value instanceof FieldTable) {
            return term(value);
        } else if (value instanceof List<?> list) {
            return list.stream().map(Cells::text).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof Map ? Json.text(value) : value.toString();
    }

    /** A table of arguments becomes a list of name, type and value. */
    static Object json(Object value) {
        return value instanceof FieldTable table
                ? table.toMap().entrySet().stream()
                        .map(entry -> List.of(entry.getKey(), type(entry.getValue()), json(entry.getValue())))
                        .toList()
                : value;
    }

    private static String term(Object value) {
        if (value instanceof FieldTable table) {
            return table.toMap().entrySet().stream()
                    .map(entry -> "{" + term(entry.getKey()) + "," + term(entry.getValue()) + "}")
                    .collect(Collectors.joining(",", "[", "]"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(Cells::term).collect(Collectors.joining(",", "[", "]"));
        }
        return Json.text(value);
    }

    private static String type(Object value) {
        return switch (value.getClass().getSimpleName()) {
            case "String" -> "longstr";
            case "Boolean" -> "bool";
            case "Integer" -> "signedint";
            case "BigDecimal" -> "decimal";
            case "Instant" -> "timestamp";
            case "FieldTable" -> "table";
            case "Byte", "Short", "Long", "Float", "Double", "Void" ->
                value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
            default -> value instanceof List ? "array" : "binary";
        };
    }
}
