package io.warren.ctl;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Guesses what a mistyped word was meant to be. */
final class Suggestion {
    private static final double LEAST_LIKENESS = 0.45;

    private Suggestion() {}

    /** A line that suggests the likest of the known words, or no line. */
    static List<String> among(Collection<String> known, String typed) {
        Set<String> pairs = pairs(typed);
        return known.stream()
                .max(Comparator.comparingDouble(word -> likeness(pairs, pairs(word))))
                .filter(word -> likeness(pairs, pairs(word)) >= LEAST_LIKENESS)
                .map(word -> "Did you mean '" + word + "'?")
                .stream()
                .toList();
    }

    /** The share of letter pairs that two words have in common. Unlike counting edits, it also sees that user_add is add_user. */
    private static double likeness(Set<String> some, Set<String> others) {
        return 2.0 * some.stream().filter(others::contains).count() / (some.size() + others.size());
    }

    /** Neighbouring letters, each pair in alphabetical order so that swapping two costs little. */
    private static Set<String> pairs(String word) {
        String padded = "_" + word.toLowerCase(Locale.ROOT).replace('-', '_') + "_";
        Set<String> pairs = new HashSet<>();
        for (int i = 1; i < padded.length(); i++) {
            char[] pair = {padded.charAt(i - 1), padded.charAt(i)};
            Arrays.sort(pair);
            pairs.add(new String(pair));
        }
        return pairs;
    }
}
