/** Replicated storage: logs of numbered items, on which queues and definitions keep their state. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.storage;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
