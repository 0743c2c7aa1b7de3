/** How Warren refuses a request. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
