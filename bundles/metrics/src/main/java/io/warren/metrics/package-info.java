/** Prometheus metrics, under the names that RabbitMQ's dashboards and alert rules read. */
@NullMarked
package io.warren.metrics;

import org.jspecify.annotations.NullMarked;
