package io.warren.spi.auth;

import io.warren.api.definition.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user that a backend vouches for.
 *
 * @param tags see {@link Role}
 * @param rights null to have the permissions that the definitions give to this name
 */
public record Account(
        String user, List<String> tags, @Nullable Rights rights) {}
