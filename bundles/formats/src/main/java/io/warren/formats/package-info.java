/** The formats that RabbitMQ's tools read and write, shared by every view of administration. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.formats;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
