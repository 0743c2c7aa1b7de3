/** Reads and checks files in the syntax of {@code rabbitmq.conf}. */
@NullMarked
package io.warren.server.conf;

import org.jspecify.annotations.NullMarked;
