package io.warren.core.host;

import io.warren.core.policy.Effective;
import io.warren.spi.queue.QueueType;
import org.jspecify.annotations.Nullable;

/**
 * What a queue is to run with. The two go together because the type's own keys shape the arguments: a queue never opens without
 * the policy that, say, gives its expired messages somewhere to go.
 *
 * @param type null while its plugin is missing
 */
public record QueueSetup(@Nullable QueueType type, Effective effective) {}
