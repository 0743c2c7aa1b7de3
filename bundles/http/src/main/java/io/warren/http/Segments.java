package io.warren.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Percent-encoding in paths, where a plus is a plus and {@code %2F} is no separator. */
public final class Segments {
    private static final HexFormat HEX = HexFormat.of();

    private Segments() {}

    /** The decoded segments. One last slash is passed over; any other empty segment is kept. */
    public static List<String> of(String path) {
        if (!path.startsWith("/")) {
            throw new HttpException(400, "the path must start with a slash");
        }
        String[] parts = path.split("/", -1);
        return Arrays.stream(parts, 1, path.endsWith("/") ? parts.length - 1 : parts.length)
                .map(Segments::decode)
                .toList();
    }

    /** Any text as one segment. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%7E", "~");
    }

    private static String decode(String segment) {
        ByteBuffer bytes = ByteBuffer.allocate(segment.length());
        try {
            int at = 0;
            while (at < segment.length()) {
                boolean escaped = segment.charAt(at) == '%';
                bytes.put(escaped ? HEX.parseHex(segment, at + 1, at + 3)[0] : (byte) segment.charAt(at));
                at += escaped ? 3 : 1;
            }
            return UTF_8.newDecoder().decode(bytes.flip()).toString();
        } catch (IllegalArgumentException | IndexOutOfBoundsException | CharacterCodingException e) {
            throw new HttpException(400, "the path is not percent-encoded UTF-8");
        }
    }
}
