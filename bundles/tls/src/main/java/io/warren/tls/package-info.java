/** TLS for every server of a node, and the names in certificates of its clients. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.tls;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
