package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares a redeclaration with what exists, and refuses it at the first difference. */
final class Equivalence {
    private final Object subject;

    /** @param subject its {@code toString()} names it in the refusal */
    Equivalence(Object subject) {
        this.subject = subject;
    }

    Equivalence of(String property, @Nullable Object received, @Nullable Object current) {
        if (!Objects.equals(received, current)) {
            throw ReplyCode.PRECONDITION_FAILED.because("inequivalent arg '" + property + "' for " + subject
                    + ": received " + quote(received) + " but current is " + quote(current));
        }
        return this;
    }

    void ofArguments(Collection<String> names, FieldTable received, FieldTable current) {
        if (!received.equals(current)) {
            names.stream().sorted().forEach(name -> of(name, widened(received, name), widened(current, name)));
        }
    }

    private static @Nullable Object widened(FieldTable arguments, String name) {
        Object value = arguments.get(name);
        return value == null ? null : FieldTable.widen(value);
    }

    private static String quote(@Nullable Object value) {
        return value == null ? "none" : "'" + value + "'";
    }
}
