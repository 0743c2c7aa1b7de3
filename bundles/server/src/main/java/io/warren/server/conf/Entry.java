package io.warren.server.conf;

/** One {@code key = value} line. */
record Entry(String key, String value, Location location) {}
