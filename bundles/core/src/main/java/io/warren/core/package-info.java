/** Puts the broker together. */
@NullMarked
package io.warren.core;

import org.jspecify.annotations.NullMarked;
