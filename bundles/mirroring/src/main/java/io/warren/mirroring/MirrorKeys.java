package io.warren.mirroring;

import io.warren.api.message.FieldTable;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.policy.Precedence;
import java.util.List;

/** The policy keys of mirroring. They are offered on a single node too, where they have nothing to do. */
final class MirrorKeys implements PolicyPlugin {
    static final long NEVER = Long.MAX_VALUE;

    private static final String PARAMS_NAME = "ha-params";
    private static final String REPLACE_AFTER_NAME = "ha-replace-after";

    static final PolicyKey<String> MODE = PolicyKey.word(
                    "ha-mode", "Which nodes mirror a classic queue", "all", "exactly", "nodes")
            .inOperatorPolicies(Precedence.OVERRIDE);
    static final PolicyKey<Params> PARAMS = PolicyKey.any(
                    PARAMS_NAME,
                    "How many copies there are, the master counted, or the names of their nodes",
                    MirrorKeys::paramsOf)
            .inOperatorPolicies(Precedence.OVERRIDE);
    static final PolicyKey<String> SYNC_MODE = PolicyKey.word(
                    "ha-sync-mode",
                    "Whether a mirror is given older messages without being told to",
                    "automatic",
                    "manual")
            .inOperatorPolicies(Precedence.OVERRIDE);
    static final PolicyKey<Long> SYNC_BATCH_SIZE = PolicyKey.integer(
            "ha-sync-batch-size",
            1,
            Integer.MAX_VALUE,
            "How many messages one step of a synchronisation copies at most");
    static final PolicyKey<String> PROMOTE_ON_SHUTDOWN = PolicyKey.word(
            "ha-promote-on-shutdown", "Which mirror may succeed a master that stops cleanly", "when-synced", "always");
    static final PolicyKey<String> PROMOTE_ON_FAILURE = PolicyKey.word(
            "ha-promote-on-failure",
            "Which mirror may succeed a master that crashes or is cut off",
            "always",
            "when-synced");
    static final PolicyKey<Long> REPLACE_AFTER = PolicyKey.any(
            REPLACE_AFTER_NAME,
            "Milliseconds until a stopped mirror is replaced under 'exactly', or 'never'",
            MirrorKeys::delayOf);

    private static final List<PolicyKey<?>> ALL =
            List.of(MODE, PARAMS, SYNC_MODE, SYNC_BATCH_SIZE, PROMOTE_ON_SHUTDOWN, PROMOTE_ON_FAILURE, REPLACE_AFTER);

    /** Either a count above zero, or some names. */
    record Params(long count, List<String> names) {
        static final Params NONE = new Params(0, List.of());
    }

    @Override
    public List<PolicyKey<?>> policyKeys() {
        return ALL;
    }

    @Override
    public void checkPolicy(FieldTable definition) {
        String mode = MODE.inDefinition(definition).orElse(null);
        Params params = PARAMS.inDefinition(definition).orElse(Params.NONE);
        if (mode == null) {
            for (PolicyKey<?> key : ALL) {
                if (definition.get(key.name()) != null) {
                    throw new InvalidArgumentException(key.name(), "it needs ha-mode");
                }
            }
        } else if (mode.equals("all") && !params.equals(Params.NONE)) {
            throw new InvalidArgumentException(PARAMS_NAME, "ha-mode 'all' takes none");
        } else if (mode.equals("exactly") && params.count() == 0) {
            throw new InvalidArgumentException(PARAMS_NAME, "ha-mode 'exactly' needs the number of copies");
        } else if (mode.equals("nodes") && params.names().isEmpty()) {
            throw new InvalidArgumentException(PARAMS_NAME, "ha-mode 'nodes' needs a list of node names");
        }
    }

    private static Params paramsOf(Object value) {
        if (FieldTable.widen(value) instanceof Long count && count > 0) {
            return new Params(count, List.of());
        } else if (value instanceof List<?> names
                && !names.isEmpty()
                && names.stream().allMatch(String.class::isInstance)) {
            return new Params(0, names.stream().map(String::valueOf).toList());
        }
        throw unexpected(PARAMS_NAME, "an integer above 0 or a list of node names", value);
    }

    private static long delayOf(Object value) {
        if (FieldTable.widen(value) instanceof Long millis && millis >= 0) {
            return millis;
        } else if (value.equals("never")) {
            return NEVER;
        }
        throw unexpected(REPLACE_AFTER_NAME, "milliseconds or 'never'", value);
    }

    private static InvalidArgumentException unexpected(String key, String expected, Object value) {
        return new InvalidArgumentException(
                key,
                "expected " + expected + " but found "
                        + (value instanceof String ? "the string '" + value + "'" : value));
    }
}
