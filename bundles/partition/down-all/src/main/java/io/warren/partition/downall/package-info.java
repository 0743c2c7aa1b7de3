/** The partition strategy {@code down-all}. */
@NullMarked
package io.warren.partition.downall;

import org.jspecify.annotations.NullMarked;
