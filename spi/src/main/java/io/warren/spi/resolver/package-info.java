/** Between the broker and the resolver, which runs the partition strategy for it. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.resolver;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
