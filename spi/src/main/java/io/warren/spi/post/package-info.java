/** Ready-made plumbing for replica providers: frames between the replicas of many logs, packed for the links. */
@Export
@Version("0.1.0")
@NullMarked
package io.warren.spi.post;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
