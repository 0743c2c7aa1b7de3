/** The node's identity, its links to other nodes, and the failure detector. */
@NullMarked
package io.warren.cluster;

import org.jspecify.annotations.NullMarked;
