/** The partition strategy {@code ignore}. */
@NullMarked
package io.warren.partition.ignore;

import org.jspecify.annotations.NullMarked;
