/** Clients that load a broker, and the checker of what they saw. */
@NullMarked
package io.warren.itests.harness.load;

import org.jspecify.annotations.NullMarked;
