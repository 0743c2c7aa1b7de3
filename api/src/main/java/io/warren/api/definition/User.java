package io.warren.api.definition;

import java.util.List;
import java.util.Map;

/**
 * A user of the internal backend.
 *
 * @param tags any words; {@link Role} has those that mean something
 * @param limits {@code max-connections} and {@code max-channels}; one that is absent or negative does not limit
 */
public record User(String name, PasswordHash password, List<String> tags, Map<String, Long> limits) {
    public static final String MAX_CONNECTIONS = "max-connections";
    public static final String MAX_CHANNELS = "max-channels";

    public User withPassword(PasswordHash newPassword) {
        return new User(name, newPassword, tags, limits);
    }

    public User withTags(List<String> newTags) {
        return new User(name, password, newTags, limits);
    }

    public User withLimits(Map<String, Long> newLimits) {
        return new User(name, password, tags, newLimits);
    }
}
