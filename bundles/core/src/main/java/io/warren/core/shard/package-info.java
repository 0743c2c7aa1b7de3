/** The threads that own the queues. */
@NullMarked
package io.warren.core.shard;

import org.jspecify.annotations.NullMarked;
