/** What the broker reports about itself: snapshots that do not change once they are given. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api.status;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
