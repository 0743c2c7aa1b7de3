/** What a cluster keeps in ZooKeeper, and the session that reaches it. */
@NullMarked
package io.warren.curator.store;

import org.jspecify.annotations.NullMarked;
