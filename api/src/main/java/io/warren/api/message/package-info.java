/** Messages. They stay in the encoding they arrived in, and are immutable, so threads and queues share them freely. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api.message;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
