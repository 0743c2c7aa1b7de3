/** Import of definitions as the node starts. */
@NullMarked
package io.warren.formats.boot;

import org.jspecify.annotations.NullMarked;
