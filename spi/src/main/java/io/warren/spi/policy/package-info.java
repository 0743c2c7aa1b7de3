/** Policy keys: settings that operators apply to queues and exchanges by pattern, while they are in use. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.policy;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
