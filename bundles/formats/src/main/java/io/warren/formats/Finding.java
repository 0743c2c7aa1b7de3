package io.warren.formats;

import java.util.Comparator;
import java.util.regex.Pattern;

/** Something to say about a place in a definitions file. */
record Finding(String file, Place place, String text) {
    static final Comparator<Finding> IN_FILE_ORDER = Comparator.comparing(Finding::file)
            .thenComparingInt(finding -> finding.place().line())
            .thenComparingInt(finding -> finding.place().column());

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    /** One line, whatever the names in it hold. */
    @Override
    public String toString() {
        return CONTROL.matcher(file + ":" + place.line() + ":" + place.column() + ": " + text)
                .replaceAll(control ->
                        String.format("\\\\u%04x", (int) control.group().charAt(0)));
    }
}
