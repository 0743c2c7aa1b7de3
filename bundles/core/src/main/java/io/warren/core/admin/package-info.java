/** The administrative operations and their access rules. */
@NullMarked
package io.warren.core.admin;

import org.jspecify.annotations.NullMarked;
