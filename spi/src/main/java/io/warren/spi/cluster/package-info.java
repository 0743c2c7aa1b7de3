/** What nodes share: links, membership, and the history of the definitions. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.cluster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
