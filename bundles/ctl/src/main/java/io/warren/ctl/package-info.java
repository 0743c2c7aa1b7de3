/** The operator's commands, each written once against {@link io.warren.api.admin.Admin}, for warrenctl and the Karaf shell. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.ctl;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
