/** Work that runs on one node of a cluster at a time. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api.cluster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
