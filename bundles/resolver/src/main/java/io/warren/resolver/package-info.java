/** Feeds the logic that resolves partitions, obeys it, and keeps the choice of strategy. */
@NullMarked
package io.warren.resolver;

import org.jspecify.annotations.NullMarked;
