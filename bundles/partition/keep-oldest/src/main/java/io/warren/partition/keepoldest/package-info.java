/** The partition strategy {@code keep-oldest}. */
@NullMarked
package io.warren.partition.keepoldest;

import org.jspecify.annotations.NullMarked;
