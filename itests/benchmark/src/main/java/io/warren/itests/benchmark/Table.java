package io.warren.itests.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A Markdown table, padded so that it also reads well on a terminal. */
final class Table {
    private final List<List<String>> lines = new ArrayList<>();

    Table(String... headings) {
        add(headings);
        lines.add(Collections.nCopies(headings.length, "---"));
    }

    void add(String... cells) {
        lines.add(List.of(cells));
    }

    /** The table and a blank line, or nothing if it has only headings. */
    String render() {
        if (lines.size() == 2) {
            return "";
        }
        var text = new StringBuilder();
        for (List<String> line : lines) {
            for (int column = 0; column < line.size(); column++) {
                String cell = line.get(column);
                text.append("| ").append(cell).append(" ".repeat(width(column) - cell.length() + 1));
            }
            text.append("|\n");
        }
        return text.append('\n').toString();
    }

    private int width(int column) {
        return lines.stream().mapToInt(line -> line.get(column).length()).max().orElseThrow();
    }
}
