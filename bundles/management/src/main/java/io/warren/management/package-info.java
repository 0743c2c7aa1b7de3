/** RabbitMQ's management HTTP API, as a view of {@link io.warren.api.admin.Admin}, which alone decides who may do what. */
@NullMarked
package io.warren.management;

import org.jspecify.annotations.NullMarked;
