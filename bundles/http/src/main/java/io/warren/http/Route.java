package io.warren.http;

/**
 * A line of a route table.
 *
 * @param pattern a path in which a segment such as <code>{name}</code> stands for any segment
 */
public record Route<T>(String method, String pattern, T target) {}
