/** Counting events, and their rates. */
@NullMarked
package io.warren.core.count;

import org.jspecify.annotations.NullMarked;
