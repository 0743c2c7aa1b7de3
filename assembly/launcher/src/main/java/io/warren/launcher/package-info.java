/** The main class of {@code bin/warren-server}. It runs outside OSGi, around Karaf. */
@NullMarked
package io.warren.launcher;

import org.jspecify.annotations.NullMarked;
