/** Partition strategies, which decide who keeps serving when members cannot reach each other, and what came of that. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.partition;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
