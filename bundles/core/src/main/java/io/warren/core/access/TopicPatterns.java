package io.warren.core.access;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables in the patterns of topic permissions. */
public final class TopicPatterns {
    private static final Pattern VARIABLE = Pattern.compile("\\{(username|vhost|client_id)}");

    private TopicPatterns() {}

    /** Puts the names in as plain text, so that a user called {@code .*} gains nothing by it. AMQP has no client id. */
    public static String expand(String pattern, String user, String virtualHost) {
        return VARIABLE.matcher(pattern)
                .replaceAll(variable -> Matcher.quoteReplacement(Pattern.quote(
                        switch (variable.group(1)) {
                            case "username" -> user;
                            case "vhost" -> virtualHost;
                            default -> variable.group();
                        })));
    }
}
