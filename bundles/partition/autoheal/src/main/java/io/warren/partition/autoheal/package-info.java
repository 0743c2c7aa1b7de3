/** The partition strategy {@code autoheal}. */
@NullMarked
package io.warren.partition.autoheal;

import org.jspecify.annotations.NullMarked;
