/** Reads and writes AMQP 0-9-1 frames. */
@NullMarked
package io.warren.amqp.wire;

import org.jspecify.annotations.NullMarked;
