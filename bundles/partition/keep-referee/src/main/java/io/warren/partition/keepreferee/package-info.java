/** The partition strategy {@code keep-referee}. */
@NullMarked
package io.warren.partition.keepreferee;

import org.jspecify.annotations.NullMarked;
