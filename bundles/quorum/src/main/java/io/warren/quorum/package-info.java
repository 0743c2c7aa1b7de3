/** Quorum queues, on Raft. */
@NullMarked
package io.warren.quorum;

import org.jspecify.annotations.NullMarked;
