/** The operator's commands in the Karaf shell. */
@NullMarked
package io.warren.shell;

import org.jspecify.annotations.NullMarked;
