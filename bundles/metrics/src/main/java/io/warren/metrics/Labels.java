package io.warren.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The labels of a sample, encoded once however many metrics carry them. */
final class Labels {
    static final Labels NONE = new Labels("");

    final byte[] encoded;

    private Labels(String text) {
        this.encoded = text.getBytes(UTF_8);
    }

    /** Takes names and values in turn. A value may be any text. */
    static Labels of(String... namesAndValues) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            String value = namesAndValues[i + 1]
                    .replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n");
            text.append(i == 0 ? '{' : ',')
                    .append(namesAndValues[i])
                    .append("=\"")
                    .append(value)
                    .append('"');
        }
        return new Labels(text.append('}').toString());
    }
}
