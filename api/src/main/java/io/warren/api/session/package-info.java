/** The broker as a client sees it, without the wire. A protocol bundle translates its frames to these calls. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api.session;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
