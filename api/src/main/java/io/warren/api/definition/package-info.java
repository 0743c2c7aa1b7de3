/** What clients declare: exchanges, queues and bindings. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api.definition;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
