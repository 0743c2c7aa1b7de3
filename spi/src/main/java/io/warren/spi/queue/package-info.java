/** Queue types. A queue is logic without a thread, socket, disk or clock of its own; the broker supplies those. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.queue;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
