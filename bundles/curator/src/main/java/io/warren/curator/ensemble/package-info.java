/** The embedded ZooKeeper server, and the TLS of its ports. */
@NullMarked
package io.warren.curator.ensemble;

import org.jspecify.annotations.NullMarked;
