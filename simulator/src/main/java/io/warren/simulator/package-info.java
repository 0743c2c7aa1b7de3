/** Runs replica providers on one thread, on fake machines, in simulated time. A seed repeats exactly on the same code. */
@NullMarked
package io.warren.simulator;

import org.jspecify.annotations.NullMarked;
