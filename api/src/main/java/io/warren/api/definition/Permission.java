package io.warren.api.definition;

/** What a user may do in a virtual host: three unanchored patterns for names, of which an empty one allows nothing. */
public record Permission(String virtualHost, String user, String configure, String write, String read) {}
