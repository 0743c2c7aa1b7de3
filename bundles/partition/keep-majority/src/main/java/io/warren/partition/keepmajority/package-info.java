/** The partition strategy {@code keep-majority}. */
@NullMarked
package io.warren.partition.keepmajority;

import org.jspecify.annotations.NullMarked;
