package io.warren.api.definition;

import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** What a user's tags let it do beyond messaging. */
public enum Role {
    /** Sees and manages what its permissions reach, and its own connections. */
    MANAGEMENT("management", "policymaker", "monitoring", "administrator"),
    /** Also manages the policies and parameters of its virtual hosts. */
    POLICYMAKER("policymaker", "administrator"),
    /** Also sees the node, and every virtual host and connection. */
    MONITORING("monitoring", "administrator"),
    ADMINISTRATOR("administrator"),
    /** May publish with another user's {@code user-id}. */
    IMPERSONATOR("impersonator");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> tags;

    Role(String... tags) {
        this.tags = List.of(tags);
    }

    public boolean isGrantedBy(Collection<String> userTags) {
        return !Collections.disjoint(tags, userTags);
    }
}
