package io.warren.resolver;

import io.warren.api.message.FieldTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** What a member's configuration says of it. Once that is committed under the member's id, the member counts. */
record Profile(UUID id, Set<String> roles, String dataCentre) {
    static Optional<Profile> read(FieldTable fact) {
        return fact.get("roles") instanceof List<?> roles
                ? Optional.of(new Profile(
                        UUID.fromString(String.valueOf(fact.get("id"))),
                        roles.stream().map(String::valueOf).collect(Collectors.toUnmodifiableSet()),
                        String.valueOf(fact.get("data-centre"))))
                : Optional.empty();
    }

    FieldTable toFact() {
        return FieldTable.of(
                Map.of("id", id.toString(), "roles", roles.stream().sorted().toList(), "data-centre", dataCentre));
    }
}
