package io.warren.api.definition;

/**
 * The keys that a user may publish with and bind with on one topic exchange. In the patterns {@code {username}} and {@code
 * {vhost}} stand for those names.
 */
public record TopicPermission(String virtualHost, String user, String exchange, String write, String read) {}
