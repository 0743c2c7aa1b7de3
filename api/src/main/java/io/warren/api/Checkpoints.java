package io.warren.api;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a regular expression so that no backtracking goes unseen. A matcher can try alternatives for ever without reading a
 * character, so each point of choice gets an empty lookahead, which matches anywhere and asks the text for its length.
 */
final class Checkpoints {
    private static final String CHECKPOINT = "(?=)";
    private static final int DEEPEST_NESTING = 100;

    /** No name is longer, and repeats of something empty pass no checkpoint. */
    private static final int MOST_REQUIRED_REPEATS = 255;

    private static final Pattern TOKEN = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxNb]\\{[^}]*}|\\\\c.|\\\\.|\\[\\^?]?|\\(\\?(?<flags>[a-zA-Z]*)"
                    + "|(?<choice>\\||(?:[?*+]|\\{(?<least>\\d+)(?:,\\d*)?})[?+]?)|.",
            Pattern.DOTALL);

    private Checkpoints() {}

    /** Takes an expression that is known to be valid. */
    static String insertInto(String regex) {
        StringBuilder rewritten = new StringBuilder();
        int classes = 0;
        int groups = 0;
        for (Matcher token = TOKEN.matcher(regex); token.find(); ) {
            rewritten.append(token.group());
            char first = regex.charAt(token.start());
            if (first == '[') {
                classes++;
            } else if (classes > 0) {
                classes -= first == ']' ? 1 : 0;
            } else if (token.group("choice") != null) {
                String least = token.group("least");
                require(
                        least == null || Long.parseLong(least) <= MOST_REQUIRED_REPEATS,
                        "require more than " + MOST_REQUIRED_REPEATS + " repeats");
                rewritten.append(CHECKPOINT);
            } else {
                groups += first == '(' ? 1 : first == ')' ? -1 : 0;
                require(!Objects.toString(token.group("flags"), "").contains("x"), "use the flag x");
            }
            require(groups + classes <= DEEPEST_NESTING, "nest deeper than " + DEEPEST_NESTING + " levels");
        }
        return rewritten.toString();
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw ReplyCode.PRECONDITION_FAILED.because("a regular expression may not " + what);
        }
    }
}
