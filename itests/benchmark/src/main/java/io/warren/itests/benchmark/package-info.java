/** Measures Warren and RabbitMQ under the same PerfTest loads. The workloads are in {@link Rows}. */
@NullMarked
package io.warren.itests.benchmark;

import org.jspecify.annotations.NullMarked;
