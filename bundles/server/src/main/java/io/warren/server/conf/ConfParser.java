package io.warren.server.conf;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits the text of one file into entries. It knows the syntax, and nothing of what keys mean. */
final class ConfParser {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final char UNDECODABLE = '\uFFFD';
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?<key>[\\w.@\\\\-]+)\\h*=\\h*(?<value>.*)", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("'(?<text>[^']*)'\\h*(#.*)?", Pattern.DOTALL);

    private final Findings findings;

    ConfParser(Findings findings) {
        this.findings = findings;
    }

    List<Entry> parse(Path file, String text) {
        if (text.indexOf('\0') >= 0) {
            findings.mistake(Location.of(file), "this is not UTF-8 text; save the file as UTF-8");
            return List.of();
        }
        List<String> lines = text.replace(BYTE_ORDER_MARK, "").lines().toList();
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = strip(lines.get(i));
            if (!line.isEmpty() && !line.startsWith("#")) {
                entry(line, new Location(file, i + 1)).ifPresent(entries::add);
            }
        }
        return entries;
    }

    /** No message here quotes the line, which may hold a password. */
    private Optional<Entry> entry(String line, Location location) {
        Matcher assignment = ASSIGNMENT.matcher(line);
        if (!assignment.matches()) {
            return mistake(location, "expected \"key = value\", or a comment that starts with #");
        }
        // RabbitMQ writes a dot inside a name as "\.", as in loopback_users.first\.last.
        String key = assignment.group("key").replace("\\.", ".");
        String value = assignment.group("value");
        if (value.startsWith("'")) {
            Matcher quoted = QUOTED.matcher(value);
            if (!quoted.matches()) {
                return mistake(location, key + ": a value that starts with ' must end at the next '");
            }
            value = quoted.group("text");
        } else {
            value = withoutComment(key, value, location);
        }
        if (value.indexOf(UNDECODABLE) >= 0) {
            return mistake(location, key + ": the value is not UTF-8 text; save the file as UTF-8");
        }
        return Optional.of(new Entry(key, value, location));
    }

    private String withoutComment(String key, String value, Location location) {
        int hash = value.indexOf('#');
        if (hash < 0) {
            return value;
        }
        if (hash > 0 && !Character.isWhitespace(value.charAt(hash - 1))) {
            findings.notice(location, key + ": the value ends at #; put it in single quotes to keep the rest");
        }
        return strip(value.substring(0, hash));
    }

    /** Unlike {@link String#strip}, this takes the no-break spaces of text pasted from a web page too. */
    private static String strip(String text) {
        return text.replaceAll("^\\h+|\\h+$", "");
    }

    private Optional<Entry> mistake(Location location, String text) {
        findings.mistake(location, text);
        return Optional.empty();
    }
}
