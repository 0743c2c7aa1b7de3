package io.warren.spi.policy;

import io.warren.api.message.FieldTable;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Offers policy keys. Registered as a service; a queue type offers its own keys without that.
 *
 * <p>The broker merges the policy and the operator policy that apply to an object, weighs the result against its declared
 * arguments, and so arrives at its <i>effective arguments</i>, from which {@link PolicyKey#in} reads a key's value.
 *
 * <p><b>Threads.</b> Calls come one at a time, on the thread that changes definitions, and must not block or administer the
 * broker. Tables are immutable and may be kept.
 *
 * <p><b>Durability.</b> Policies are on disk before {@link #changed} is called. The plugin stores nothing: after a restart, or
 * when it is installed, it hears of every object again.
 *
 * <p><b>Leaving.</b> Its keys stay in the policies, flagged as inactive, and take effect again when it returns.
 */
@ConsumerType
public interface PolicyPlugin {
    /** The keys, which must be the same at every call. */
    List<PolicyKey<?>> policyKeys();

    /**
     * Checks a whole definition, for rules that concern several keys. Each key has been checked by itself.
     *
     * @throws InvalidArgumentException naming the key at fault
     */
    default void checkPolicy(FieldTable definition) {}

    /**
     * The value of one or more of the plugin's keys has changed for an object. The tables are its effective arguments: {@code
     * before} is empty for an object that is new to the plugin, and {@code after} for one that is gone. An exception is logged.
     */
    default void changed(PolicySubject subject, FieldTable before, FieldTable after) {}
}
