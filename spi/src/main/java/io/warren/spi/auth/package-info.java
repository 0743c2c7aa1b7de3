/** Backends that say who a client is, and may say what it can do. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.auth;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
