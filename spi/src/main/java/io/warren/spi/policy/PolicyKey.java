package io.warren.spi.policy;

import io.warren.api.definition.Binding;
import io.warren.api.message.FieldTable;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A key of policy definitions, with the type of its value. A new key is for queues, has no argument, and is not allowed in
 * operator policies.
 *
 * <pre>{@code
 * PolicyKey.integer("max-length", 0, Long.MAX_VALUE, "How many ready messages a queue holds")
 *         .againstArgument("x-max-length", Precedence.LOWER)
 *         .inOperatorPolicies(Precedence.LOWER)
 * }</pre>
 *
 * @param type {@code integer}, {@code string}, {@code boolean} or {@code any}
 * @param reader gives the value under a name, and throws {@link InvalidArgumentException} if it is not acceptable
 * @param argument the declared argument that means the same, if there is one
 * @param overArgument how the policies' value is weighed against that argument
 * @param overPolicy how an operator policy's value is weighed against a policy's; null if operator policies cannot have the key
 */
public record PolicyKey<T>(
        String name,
        String type,
        String help,
        BiFunction<FieldTable, String, T> reader,
        Binding.Target appliesTo,
        @Nullable String argument,
        Precedence overArgument,
        @Nullable Precedence overPolicy) {

    public static PolicyKey<Long> integer(String name, long least, long most, String help) {
        return of(
                name,
                "integer",
                help,
                (table, key) -> new Arguments(table).number(key, least, most).orElseThrow());
    }

    /** A string that is short enough to be a name or a routing key. */
    public static PolicyKey<String> name(String name, String help) {
        return of(name, "string", help, (table, key) -> Objects.requireNonNull(new Arguments(table).name(key)));
    }

    public static PolicyKey<String> word(String name, String help, String... words) {
        return of(name, "string", help, (table, key) -> new Arguments(table).word(key, words));
    }

    public static PolicyKey<Boolean> flag(String name, String help) {
        return of(name, "boolean", help, (table, key) -> new Arguments(table).flag(key));
    }

    /** A value of any shape, which {@code parser} converts or refuses with an {@link InvalidArgumentException}. */
    public static <T> PolicyKey<T> any(String name, String help, Function<Object, T> parser) {
        return of(name, "any", help, (table, key) -> parser.apply(Objects.requireNonNull(table.get(key))));
    }

    private static <T> PolicyKey<T> of(
            String name, String type, String help, BiFunction<FieldTable, String, T> reader) {
        return new PolicyKey<>(name, type, help, reader, Binding.Target.QUEUE, null, Precedence.OVERRIDE, null);
    }

    public PolicyKey<T> forExchanges() {
        return new PolicyKey<>(name, type, help, reader, Binding.Target.EXCHANGE, argument, overArgument, overPolicy);
    }

    public PolicyKey<T> againstArgument(String argumentName, Precedence precedence) {
        return new PolicyKey<>(name, type, help, reader, appliesTo, argumentName, precedence, overPolicy);
    }

    public PolicyKey<T> inOperatorPolicies(Precedence precedence) {
        return new PolicyKey<>(name, type, help, reader, appliesTo, argument, overArgument, precedence);
    }

    /** What the value is called among the effective arguments. */
    public String effectiveName() {
        return argument == null ? name : argument;
    }

    /** The key's value among an object's effective arguments. */
    public Optional<T> in(FieldTable effective) {
        return read(effective, effectiveName());
    }

    /** The key's value in a policy's definition. */
    public Optional<T> inDefinition(FieldTable definition) {
        return read(definition, name);
    }

    private Optional<T> read(FieldTable table, String key) {
        return table.get(key) == null ? Optional.empty() : Optional.of(reader.apply(table, key));
    }
}
