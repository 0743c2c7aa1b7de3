/** Runs queues on their shards, and stands between them and the plugins that implement them. */
@NullMarked
package io.warren.core.host;

import org.jspecify.annotations.NullMarked;
