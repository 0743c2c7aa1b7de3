package io.warren.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.formats.Catalog;
import io.warren.formats.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Standard output, in the format that was asked for. Nothing gets through it but as {@link Text#printable}. */
final class Output {
    private static final int CHUNK = 32 * 1024;

    private final OutputStream stream;
    private final CommonOptions options;
    private final StringBuilder pending = new StringBuilder();

    Output(OutputStream stream, CommonOptions options) {
        this.stream = stream;
        this.options = options;
    }

    /** A map of alternating names and values, in their order. */
    static Map<String, Object> fields(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    /** A line for a person, which scripts turn off. */
    void note(String text) {
        if (!options.quiet && !options.silent && options.format == CommonOptions.Format.TABLE) {
            line(text);
            flush();
        }
    }

    void line(String text) {
        pending.append(Text.printable(text));
        endLine();
    }

    /** An answer that is not a table: one value for JSON, and otherwise lines. */
    void answer(Object json, List<String> lines) {
        if (options.format == CommonOptions.Format.JSON) {
            line(Json.text(json));
        } else {
            lines.forEach(this::line);
        }
    }

    /** As {@link #answer}, but {@code --silent} leaves out the line, as the exit code says as much. */
    void verdict(Object json, String line) {
        answer(json, options.silent ? List.of() : List.of(line));
    }

    /** JSON in any format, though an empty object is no line of text. */
    void object(Map<String, ?> fields) {
        Map<String, ?> sorted = new TreeMap<>(fields);
        answer(sorted, fields.isEmpty() ? List.of() : List.of(Json.text(sorted)));
    }

    /** A row for each item. As with rabbitmqctl, a table without rows has no header. */
    <T> void table(Catalog<T> columns, List<T> items) {
        switch (options.format) {
            case TABLE -> delimited(columns, items, '\t', Text::printable);
            case CSV ->
                delimited(
                        columns, items, ',', cell -> '"' + Text.printable(cell).replace("\"", "\"\"") + '"');
            case JSON -> json(columns, items);
        }
    }

    /** As {@link #table}, but with lines around the cells. */
    <T> void boxed(Catalog<T> columns, List<T> items) {
        if (options.format != CommonOptions.Format.TABLE || items.isEmpty()) {
            table(columns, items);
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        if (!options.silent && !options.noTableHeaders) {
            rows.add(columns.names());
        }
        for (T item : items) {
            rows.add(values(columns.names(), columns.view(item)).stream()
                    .map(value -> Text.printable(Cells.text(value)))
                    .toList());
        }
        Box.around(rows).forEach(this::line);
    }

    void flush() {
        try {
            stream.write(pending.toString().getBytes(UTF_8));
            stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        pending.setLength(0);
    }

    private <T> void delimited(Catalog<T> columns, List<T> items, char separator, UnaryOperator<String> quoting) {
        List<String> names = columns.names();
        if (!items.isEmpty() && !options.silent && !options.noTableHeaders) {
            row(names, separator, quoting);
        }
        for (T item : items) {
            row(values(names, columns.view(item)), separator, quoting);
        }
    }

    private void row(List<?> values, char separator, UnaryOperator<String> quoting) {
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                pending.append(separator);
            }
            pending.append(quoting.apply(Cells.text(values.get(i))));
        }
        endLine();
    }

    private <T> void json(Catalog<T> columns, List<T> items) {
        line("[");
        List<String> names = columns.names();
        String separator = "";
        for (T item : items) {
            List<Object> values = values(names, columns.view(item));
            Map<String, Object> object = new LinkedHashMap<>();
            for (int i = 0; i < names.size(); i++) {
                object.put(names.get(i), Cells.json(values.get(i)));
            }
            line(separator + Json.text(object));
            separator = ",";
        }
        line("]");
    }

    /** A field that a row lacks is an empty string. */
    private static List<Object> values(List<String> names, Map<String, Object> row) {
        List<Object> values = new ArrayList<>(names.size());
        for (String name : names) {
            values.add(Objects.requireNonNullElse(row.get(name), ""));
        }
        return values;
    }

    private void endLine() {
        pending.append('\n');
        if (pending.length() >= CHUNK) {
            flush();
        }
    }
}
