/** Logs with a copy on several nodes, one of which leads. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.replication;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
