/** The partition strategy {@code pause_minority}. */
@NullMarked
package io.warren.partition.pauseminority;

import org.jspecify.annotations.NullMarked;
