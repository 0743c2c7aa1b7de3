/** The partition strategy {@code pause_if_all_down}. */
@NullMarked
package io.warren.partition.pauseifalldown;

import org.jspecify.annotations.NullMarked;
