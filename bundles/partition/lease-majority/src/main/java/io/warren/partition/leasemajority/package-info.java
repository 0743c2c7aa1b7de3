/** The partition strategy {@code lease-majority}. */
@NullMarked
package io.warren.partition.leasemajority;

import org.jspecify.annotations.NullMarked;
