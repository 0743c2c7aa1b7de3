/** Who belongs to a cluster, who is present and who should vote: plain values and rules. */
@NullMarked
package io.warren.curator.roster;

import org.jspecify.annotations.NullMarked;
