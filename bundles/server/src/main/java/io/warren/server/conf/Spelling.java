package io.warren.server.conf;

import java.util.Locale;

/** Tells how far apart two keys are in typing mistakes. Case, and the choice of separator, count for nothing. */
final class Spelling {
    private static final int LETTERS_PER_MISTAKE = 4;

    private Spelling() {}

    /** Whether a few mistakes, more in a longer key, explain the difference. */
    static boolean alike(String typed, String known) {
        return distance(typed, known) <= Math.max(typed.length(), known.length()) / LETTERS_PER_MISTAKE;
    }

    /** The fewest letters to add, drop, replace or swap with a neighbour. */
    static int distance(String typed, String known) {
        char[] a = letters(typed);
        char[] b = letters(known);
        int[][] edits = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length][b.length];
    }

    private static char[] letters(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[._-]", "").toCharArray();
    }
}
