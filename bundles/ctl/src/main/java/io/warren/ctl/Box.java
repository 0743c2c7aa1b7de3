package io.warren.ctl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table with lines around every cell, as some commands of rabbitmq-queues draw it. */
final class Box {
    private Box() {}

    /** The lines of a table that has at least one row. */
    static List<String> around(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        rows.forEach(row ->
                Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));

        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            lines.add(lines.isEmpty() ? rule(widths, "┌", "┬", "┐") : rule(widths, "├", "┼", "┤"));
            lines.add(IntStream.range(0, widths.length)
                    .mapToObj(
                            i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                    .collect(Collectors.joining(" │ ", "│ ", " │")));
        }
        lines.add(rule(widths, "└", "┴", "┘"));
        return lines;
    }

    private static String rule(int[] widths, String left, String between, String right) {
        return Arrays.stream(widths)
                .mapToObj(width -> "─".repeat(width + 2))
                .collect(Collectors.joining(between, left, right));
    }
}
