package io.warren.api.definition;

/** An exchange, queue or binding, and the virtual host that it is in. */
public record InHost<T>(String virtualHost, T definition) {}
