package io.warren.ctl;

import java.util.HexFormat;

/** Keeps what users named from acting on a terminal, or on a script that reads lines and tabs. */
final class Text {
    private Text() {}

    /** The text with each control character spelled as JSON spells it, so that compact JSON keeps its meaning. */
    static String printable(String text) {
        int first = 0;
        while (first < text.length() && !acts(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder spelled = new StringBuilder(text.substring(0, first));
        for (int i = first; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\t' -> spelled.append("\\t");
                case '\n' -> spelled.append("\\n");
                case '\r' -> spelled.append("\\r");
                default -> spelled.append(acts(c) ? "\\u" + HexFormat.of().toHexDigits(c) : String.valueOf(c));
            }
        }
        return spelled.toString();
    }

    private static boolean acts(char c) {
        boolean separatesOrReorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        return Character.isISOControl(c) || separatesOrReorders;
    }
}
