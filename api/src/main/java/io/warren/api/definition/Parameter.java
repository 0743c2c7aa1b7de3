package io.warren.api.definition;

import io.warren.api.message.FieldTable;

/**
 * A named value that a component of a virtual host reads. Limits and operator policies are not parameters here, although
 * definitions files list them as such.
 *
 * @param value any value that a {@link FieldTable} can hold
 */
public record Parameter(String virtualHost, String component, String name, Object value) {}
