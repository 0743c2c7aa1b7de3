package io.warren.api.definition;

import io.warren.api.message.FieldTable;

/**
 * A named value outside any virtual host, such as {@code cluster_name}.
 *
 * @param value any value that a {@link FieldTable} can hold
 */
public record GlobalParameter(String name, Object value) {
    public static final String CLUSTER_NAME = "cluster_name";
}
