/** The plugins that are present. */
@NullMarked
package io.warren.core.plugin;

import org.jspecify.annotations.NullMarked;
