/** Who a client is, and what the definitions allow it. */
@NullMarked
package io.warren.core.access;

import org.jspecify.annotations.NullMarked;
