/** The sockets and network threads of every server of a node. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.transport;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
