/** How a node comes to be in a cluster. */
@NullMarked
package io.warren.curator.formation;

import org.jspecify.annotations.NullMarked;
