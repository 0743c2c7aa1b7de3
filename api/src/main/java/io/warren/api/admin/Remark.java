package io.warren.api.admin;

import io.warren.api.definition.Definitions;

/**
 * Something to say about one imported definition.
 *
 * @param subject the very object from the lists of the {@link Definitions}, by which a reader finds its place in the file
 * @param text names the definition, and reads well by itself
 */
public record Remark(Object subject, String text) {}
