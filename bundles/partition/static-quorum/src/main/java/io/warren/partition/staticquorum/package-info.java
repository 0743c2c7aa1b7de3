/** The partition strategy {@code static-quorum}. */
@NullMarked
package io.warren.partition.staticquorum;

import org.jspecify.annotations.NullMarked;
