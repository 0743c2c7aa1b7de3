/** The one kind of thread that this bundle starts. */
@NullMarked
package io.warren.curator.thread;

import org.jspecify.annotations.NullMarked;
