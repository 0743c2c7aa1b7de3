/** What nodes say to each other about queues, and how it reaches a queue's shard. */
@NullMarked
package io.warren.core.remote;

import org.jspecify.annotations.NullMarked;
