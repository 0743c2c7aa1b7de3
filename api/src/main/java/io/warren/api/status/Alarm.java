package io.warren.api.status;

/**
 * A node is short of something, so publishers are blocked on every node that has a link to it.
 *
 * @param resource {@code memory} or {@code disk}
 */
public record Alarm(String node, String resource) {}
