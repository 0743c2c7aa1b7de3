/** Deciding who is the master of a mirrored log, and who may succeed it. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.election;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
