/** A small HTTP/1.1 server whose handlers may block. It registers no service, so a host's own HTTP service is left alone. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.http;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
