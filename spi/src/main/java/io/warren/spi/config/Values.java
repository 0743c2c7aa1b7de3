package io.warren.spi.config;

import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The spellings of values in {@code rabbitmq.conf}. Each parser says what it expected when it rejects a text. */
final class Values {
    /** A century: as good as never, yet safe to add to a clock that counts nanoseconds. */
    static final long MAX_MILLIS = Duration.ofDays(36_500).toMillis();

    private static final String NUMBER = "\\d+(?:\\.\\d+)?";
    private static final String UNIT_PREFIXES = "kmgtp";
    private static final Pattern SIZE =
            Pattern.compile("(?<amount>" + NUMBER + ") *(?:(?<prefix>[" + UNIT_PREFIXES + "])(?<binary>i)?)?b?");

    private static final Pattern DURATION = Pattern.compile("(\\d{1,7}) *(ms|s|m)");

    private Values() {}

    static String text(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("the value is empty");
        }
        return text;
    }

    static String oneOf(String text, String... choices) {
        return Stream.of(choices)
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> expected(String.join(" or ", choices), text));
    }

    static long integer(String text, long min, long max) {
        if (!text.matches("[-+]?\\d+") || outside(new BigDecimal(text), min, max)) {
            throw expected("a whole number from " + min + " to " + max, text);
        }
        return Long.parseLong(text);
    }

    static BigDecimal decimal(String text, long min, long max) {
        if (!text.matches(NUMBER) || outside(new BigDecimal(text), min, max)) {
            throw expected("a number from " + min + " to " + max + ", such as 0.5", text);
        }
        return new BigDecimal(text);
    }

    static long size(String text, long min, long max) {
        Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        if (!size.matches() || (size.group("prefix") == null && text.contains("."))) {
            throw expected("a size such as 1048576, 500MB or 2GiB", text);
        }
        int exponent = size.group("prefix") == null ? 0 : UNIT_PREFIXES.indexOf(size.group("prefix")) + 1;
        BigDecimal unit =
                BigDecimal.valueOf(size.group("binary") == null ? 1000 : 1024).pow(exponent);
        BigDecimal bytes = new BigDecimal(size.group("amount")).multiply(unit);
        if (outside(bytes, min, max)) {
            throw expected("a size from " + min + " to " + max + " bytes", text);
        }
        return bytes.longValue();
    }

    /** A whole number of {@code ms}, {@code s} or {@code m}. */
    static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text);
        if (!parts.matches()) {
            throw expected("a time such as 500ms, 5s or 2m", text);
        }
        long amount = Long.parseLong(parts.group(1));
        return switch (parts.group(2)) {
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            default -> Duration.ofMinutes(amount);
        };
    }

    /** A port on every address, or {@code address:port}. An IPv6 address needs no brackets. */
    static InetSocketAddress socketAddress(String text) {
        int colon = text.lastIndexOf(':');
        int port = (int) integer(text.substring(colon + 1), 0, 65_535);
        if (colon < 0) {
            return new InetSocketAddress(port);
        }
        InetSocketAddress address = new InetSocketAddress(text.substring(0, colon), port);
        if (colon == 0 || address.isUnresolved()) {
            throw expected("a port, or an IP address and a port such as 127.0.0.1:5672", text);
        }
        return address;
    }

    static InetAddress ipAddress(String text) {
        InetSocketAddress address = new InetSocketAddress(text(text), 0);
        if (address.isUnresolved()) {
            throw expected("an IP address such as 127.0.0.1", text);
        }
        return address.getAddress();
    }

    /** With a slash before each segment and none after the last, however it was written. */
    static String urlPath(String text) {
        if (!text.matches("[^\\s\"?#]*")) {
            throw expected("a path such as /broker", text);
        }
        return ("/" + text).replaceAll("/+", "/").replaceFirst("/$", "");
    }

    private static boolean outside(BigDecimal number, long min, long max) {
        return number.compareTo(BigDecimal.valueOf(min)) < 0 || number.compareTo(BigDecimal.valueOf(max)) > 0;
    }

    private static IllegalArgumentException expected(String what, String text) {
        return new IllegalArgumentException("expected " + what + ", found \"" + text + "\"");
    }
}
