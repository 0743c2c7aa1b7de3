/** Connections and channels: the client's side of publishing and consuming. */
@NullMarked
package io.warren.core.session;

import org.jspecify.annotations.NullMarked;
