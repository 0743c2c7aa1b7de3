/** Administration. Each operation is here once, with its access rules; HTTP, the command line and the shell are views of it. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.api.admin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
