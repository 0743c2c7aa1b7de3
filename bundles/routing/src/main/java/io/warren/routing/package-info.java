/** The four exchange types of AMQP. */
@NullMarked
package io.warren.routing;

import org.jspecify.annotations.NullMarked;
