package io.warren.spi.config;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One configuration key: how its text becomes a value, and the value it has when it is not given. Immutable.
 *
 * @param <T> the type of the value
 */
public final class Setting<T> {
    private final String key;
    private final Function<String, T> parser;
    private final @Nullable T defaultValue;

    private Setting(String key, Function<String, T> parser, @Nullable T defaultValue) {
        this.key = key;
        this.parser = parser;
        this.defaultValue = defaultValue;
    }

    /** A setting without a default. The parser rejects text with an {@link IllegalArgumentException} that says why. */
    public static <T> Setting<T> of(String key, Function<String, T> parser) {
        return new Setting<>(key, parser, null);
    }

    /** Text that is not empty. */
    public static Setting<String> text(String key) {
        return of(key, Values::text);
    }

    public static Setting<Path> path(String key) {
        return text(key).map(Path::of);
    }

    /** {@code true} or {@code false}. */
    public static Setting<Boolean> flag(String key) {
        return oneOf(key, "true", "false").map(Boolean::valueOf);
    }

    /** One of a few words, in any case. The value is spelled as it is here. */
    public static Setting<String> oneOf(String key, String... choices) {
        return of(key, text -> Values.oneOf(text, choices));
    }

    /** A whole number between two inclusive bounds. */
    public static Setting<Integer> integer(String key, int min, int max) {
        return of(key, text -> (int) Values.integer(text, min, max));
    }

    /** A number that may have a fraction, between two inclusive bounds. */
    public static Setting<BigDecimal> decimal(String key, int min, int max) {
        return of(key, text -> Values.decimal(text, min, max));
    }

    /** A positive number of milliseconds. */
    public static Setting<Duration> millis(String key) {
        return of(key, text -> Duration.ofMillis(Values.integer(text, 1, Values.MAX_MILLIS)));
    }

    /** A number of bytes, with an optional unit: {@code GB} and {@code G} are decimal, {@code GiB} and {@code Gi} binary. */
    public static Setting<Long> size(String key, long min, long max) {
        return of(key, text -> Values.size(text, min, max));
    }

    public Setting<T> withDefault(T value) {
        return new Setting<>(key, parser, value);
    }

    /** The same key, with the parsed value converted or checked further. The result has no default. */
    public <R> Setting<R> map(Function<T, R> conversion) {
        return of(key, parser.andThen(conversion));
    }

    public String key() {
        return key;
    }

    public Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    /**
     * Reads one value.
     *
     * @throws IllegalArgumentException with the reason, if the text is not a value of this setting
     */
    public T parse(String text) {
        return parser.apply(text);
    }

    @Override
    public String toString() {
        return key;
    }
}
