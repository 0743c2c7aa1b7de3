package io.warren.server.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects what each stage of reading has to say, so that the operator sees all of it at once. */
final class Findings {
    private record Finding(Location location, String text) {}

    private final List<Path> readingOrder = new ArrayList<>();
    private final List<Finding> mistakes = new ArrayList<>();
    private final List<Finding> notices = new ArrayList<>();

    /** Findings are listed by line, and by file in the order of these calls. */
    void reading(Path file) {
        readingOrder.add(file);
    }

    void mistake(Location location, String text) {
        mistakes.add(new Finding(location, text));
    }

    void notice(Location location, String text) {
        notices.add(new Finding(location, text));
    }

    List<String> mistakes() {
        return listed(mistakes);
    }

    List<String> notices() {
        return listed(notices);
    }

    private List<String> listed(List<Finding> findings) {
        Comparator<Location> order = Comparator.comparingInt(location -> readingOrder.indexOf(location.file()));
        return findings.stream()
                .sorted(Comparator.comparing(Finding::location, order.thenComparingInt(Location::line)))
                .map(finding -> finding.location() + ": " + finding.text())
                .toList();
    }
}
