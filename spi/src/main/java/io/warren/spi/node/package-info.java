/** What the program that hosts a node learns about it. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.node;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
