package io.warren.management;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code multipart/form-data}, as {@code curl -F} sends it. Netty's decoder would bring its temporary files along. */
final class Form {
    private static final Pattern CONTENT_TYPE =
            Pattern.compile("(?i)^multipart/form-data\\s*;.*?\\bboundary=\"?([^\";]{1,70})");
    private static final String BLANK_LINE = "\r\n\r\n";

    private Form() {}

    /** Empty if the content is not a form. */
    static Optional<String> boundaryOf(String contentType) {
        return CONTENT_TYPE
                .matcher(contentType)
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    static byte[] field(String name, String boundary, byte[] body) {
        Pattern named = Pattern.compile("(?i);\\s?name=\"?" + Pattern.quote(name) + "(\"|;|\r|$)");
        // One character for each byte, so the content comes back as it was.
        String text = "\r\n" + new String(body, ISO_8859_1);
        return Pattern.compile("\r\n--" + boundary, Pattern.LITERAL)
                .splitAsStream(text)
                .map(part -> part.split(BLANK_LINE, 2))
                .filter(part -> part.length == 2 && named.matcher(part[0]).find())
                .findFirst()
                .map(part -> part[1].getBytes(ISO_8859_1))
                .orElseThrow(() -> Replies.badRequest("the form has no field '" + name + "'"));
    }
}
