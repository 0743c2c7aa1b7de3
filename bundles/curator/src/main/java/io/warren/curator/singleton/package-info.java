/** Runs cluster singletons, wherever their turns come from. */
@NullMarked
package io.warren.curator.singleton;

import org.jspecify.annotations.NullMarked;
