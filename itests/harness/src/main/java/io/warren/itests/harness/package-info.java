/** Runs Warren or RabbitMQ as a real process, for tests and benchmarks. Start at {@link BrokerKind}. */
@NullMarked
package io.warren.itests.harness;

import org.jspecify.annotations.NullMarked;
