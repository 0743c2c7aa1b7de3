/** Typed access to a node's settings, which Config Admin delivers under the PID {@code io.warren}. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.config;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
