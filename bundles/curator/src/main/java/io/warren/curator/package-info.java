/** Membership, the definitions log and elections, on ZooKeeper. */
@NullMarked
package io.warren.curator;

import org.jspecify.annotations.NullMarked;
