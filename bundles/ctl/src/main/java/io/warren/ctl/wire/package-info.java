/** What warrenctl and a node say to each other: one request, and a stream of frames in reply. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.ctl.wire;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
