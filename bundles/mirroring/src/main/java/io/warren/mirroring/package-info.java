/** Classic mirroring: a master, the mirrors that its commits wait for, and a mandate that says who they are. */
@NullMarked
package io.warren.mirroring;

import org.jspecify.annotations.NullMarked;
