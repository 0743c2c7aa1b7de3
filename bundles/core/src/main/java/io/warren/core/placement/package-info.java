/** Which nodes hold and lead each queue. */
@NullMarked
package io.warren.core.placement;

import org.jspecify.annotations.NullMarked;
