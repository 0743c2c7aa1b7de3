package io.warren.ctl;

import io.warren.api.admin.PolicyAdmin;
import io.warren.api.definition.Policy;
import io.warren.api.message.FieldTable;
import io.warren.api.status.PolicyInfo;
import io.warren.api.status.PolicyKeyInfo;
import io.warren.formats.Catalog;
import io.warren.formats.Json;
import io.warren.formats.PolicyFields;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Policies and operator policies. */
record PolicyCommands(Call call) {
    private static final Catalog<PolicyInfo> POLICIES = PolicyFields.POLICY
            .without("inactive_keys")
            .with("definition", info -> Json.text(info.policy().definition()));

    private static final Catalog<PolicyKeyInfo> KEYS = Catalog.<PolicyKeyInfo>empty()
            .with("name", PolicyKeyInfo::name)
            .with("type", PolicyKeyInfo::type)
            .with("queues", PolicyKeyInfo::forQueues)
            .with("exchanges", PolicyKeyInfo::forExchanges)
            .with("operator", PolicyKeyInfo::inOperatorPolicies)
            .with("help", PolicyKeyInfo::help);

    /** A policy of either kind, as it is typed. */
    static final class Draft {
        @Option(
                names = "--priority",
                paramLabel = "N",
                description = "of the policies that match, the highest wins (default: 0)")
        long priority;

        @Option(
                names = "--apply-to",
                paramLabel = "KIND",
                description = "all (default), exchanges, queues or classic_queues")
        String applyTo = "all";

        @Parameters(index = "0", paramLabel = "POLICY")
        String name = "";

        @Parameters(index = "1", paramLabel = "PATTERN")
        String pattern = "";

        @Parameters(index = "2", paramLabel = "JSON")
        String definition = "";
    }

    @Command(
            description = {"Create or replace a policy", "It applies at once. list_policy_keys tells what it may hold."
            },
            footer = {
                "ttl '^tmp\\.' '{\"message-ttl\":1000}'",
                "--apply-to queues --priority 1 dlx '.*' '{\"dead-letter-exchange\":\"dead\"}'"
            })
    void setPolicy(@Mixin Draft draft) {
        set(Policy.Kind.ORDINARY, "policy", draft);
    }

    @Command(
            description = "Create or replace a bound on what policies and arguments may ask for",
            footer = "--apply-to queues cap '.*' '{\"max-length\":100000}'")
    void setOperatorPolicy(@Mixin Draft draft) {
        set(Policy.Kind.OPERATOR, "operator policy override", draft);
    }

    @Command(description = "Delete a policy", footer = "ttl")
    void clearPolicy(@Parameters(paramLabel = "POLICY") String name) {
        clear(Policy.Kind.ORDINARY, "policy", name);
    }

    @Command(description = "Delete an operator policy", footer = "cap")
    void clearOperatorPolicy(@Parameters(paramLabel = "POLICY") String name) {
        clear(Policy.Kind.OPERATOR, "operator policy", name);
    }

    @Command(description = "List the policies of a virtual host", footer = "-p orders")
    void listPolicies() throws IOException {
        list(Policy.Kind.ORDINARY, "policies");
    }

    @Command(description = "List the operator policies of a virtual host", footer = "-p orders")
    void listOperatorPolicies() throws IOException {
        list(Policy.Kind.OPERATOR, "operator policy overrides");
    }

    @Command(description = "List the keys that policies may hold")
    void listPolicyKeys() {
        call.out().table(KEYS, call.announce("Listing policy keys").policies().keys());
    }

    private void set(Policy.Kind kind, String noun, Draft draft) {
        PolicyAdmin policies = call.announce(
                        "Setting %s \"%s\" for pattern \"%s\" to \"%s\" with priority \"%s\" for vhost \"%s\""
                                .formatted(
                                        noun,
                                        draft.name,
                                        draft.pattern,
                                        draft.definition,
                                        draft.priority,
                                        call.virtualHost()))
                .policies();
        if (!(Json.parse(draft.definition) instanceof FieldTable definition)) {
            throw new Failure(
                    ExitCode.UNAVAILABLE, "The definition must be a JSON object, such as {\"max-length\":10}");
        }
        policies.put(new Policy(
                kind, call.virtualHost(), draft.name, draft.pattern, draft.applyTo, draft.priority, definition));
    }

    private void clear(Policy.Kind kind, String noun, String name) {
        call.announce("Clearing " + noun + " \"" + name + "\" on vhost \"" + call.virtualHost() + "\"")
                .policies()
                .delete(kind, call.virtualHost(), name);
    }

    private void list(Policy.Kind kind, String nouns) throws IOException {
        List<PolicyInfo> policies = call.announce("Listing " + nouns + " for vhost \"" + call.virtualHost() + "\"")
                .policies()
                .list(kind, call.virtualHost());
        call.out().table(POLICIES, policies);
        for (PolicyInfo info : policies) {
            if (!info.inactiveKeys().isEmpty()) {
                call.warn(
                        "policy \"" + info.policy().name() + "\" has keys that no plugin offers, which have no effect: "
                                + String.join(", ", info.inactiveKeys()));
            }
        }
    }
}
