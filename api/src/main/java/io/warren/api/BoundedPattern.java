package io.warren.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A user's regular expression, such as a policy's or a permission's. Lookahead has to work, so matching may backtrack; it is cut
 * off after a number of steps that no sensible pattern comes near, and then counts as no match.
 */
public final class BoundedPattern {
    /** The longest expression, in characters. */
    public static final int MAX_LENGTH = 16 * 1024;

    /** How many times one match may look at a character or make a choice. */
    public static final int MAX_STEPS = 1_000_000;

    /** A class such as {@code [:digit:]}, or else escaped text, in which nothing is one. */
    private static final Pattern POSIX_CLASS = Pattern.compile(
            "\\[:(\\^?)(alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):]"
                    + "|\\\\Q.*?(?:\\\\E|\\z)|\\\\.",
            Pattern.DOTALL);

    private final Pattern pattern;

    private BoundedPattern(Pattern pattern) {
        this.pattern = pattern;
    }

    /** Compiles an expression, or refuses it with PRECONDITION_FAILED. */
    public static BoundedPattern compile(String regex) {
        if (regex.length() > MAX_LENGTH) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "a regular expression may have at most " + MAX_LENGTH + " characters");
        }
        if (!UTF_8.newEncoder().canEncode(regex)) {
            throw ReplyCode.PRECONDITION_FAILED.because("a regular expression must be valid Unicode");
        }
        String translated = POSIX_CLASS.matcher(regex).replaceAll(found -> Matcher.quoteReplacement(inJava(found)));
        try {
            return new BoundedPattern(Pattern.compile(
                    Checkpoints.insertInto(Pattern.compile(translated).pattern())));
        } catch (PatternSyntaxException e) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "'" + regex + "' is not a regular expression: " + e.getDescription());
        }
    }

    /** Whether it matches anywhere in the text. */
    public boolean find(String text) {
        try {
            return pattern.matcher(new Metered(text)).useTransparentBounds(true).find();
        } catch (TooCostly | StackOverflowError e) {
            return false;
        }
    }

    /** RabbitMQ's patterns may have POSIX classes, which Java would take for a set of letters and colons. */
    private static String inJava(MatchResult found) {
        String name = found.group(2);
        if (name == null) {
            return found.group();
        }
        String members = switch (name) {
            case "word" -> "\\w";
            case "ascii" -> "\\p{ASCII}";
            case "xdigit" -> "\\p{XDigit}";
            default -> "\\p{" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "}";
        };
        return "[" + found.group(1) + members + "]";
    }

    private static final class TooCostly extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooCostly() {
            super(null, null, false, false);
        }
    }

    private static final class Metered implements CharSequence {
        private final String text;
        private int steps;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            step();
            return text.charAt(index);
        }

        private void step() {
            if (++steps > MAX_STEPS) {
                throw new TooCostly();
            }
        }

        @Override
        public int length() {
            step();
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
