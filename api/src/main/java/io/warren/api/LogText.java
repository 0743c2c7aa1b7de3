package io.warren.api;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps users' text from forging lines in a log, whatever the host's log layout. */
public final class LogText {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private LogText() {}

    public static String printable(@Nullable String text) {
        return CONTROL.matcher(String.valueOf(text)).replaceAll("?");
    }
}
