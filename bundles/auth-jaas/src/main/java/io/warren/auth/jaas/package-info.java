/** The auth backend {@code jaas}. */
@NullMarked
package io.warren.auth.jaas;

import org.jspecify.annotations.NullMarked;
