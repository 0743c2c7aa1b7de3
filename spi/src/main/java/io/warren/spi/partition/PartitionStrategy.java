package io.warren.spi.partition;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Decides who keeps serving when members cannot reach each other. Register one as a service.
 *
 * <p>Every method is a pure function: it may be called on any thread, at any time and for dry runs, and must not block. Each node
 * decides for itself, so the same arguments must give the same answer everywhere. A strategy that throws, or has left when it is
 * needed, counts as {@code pause_minority}.
 */
@ConsumerType
public interface PartitionStrategy {
    /** As in {@code cluster_partition_handling}, where {@code -} and {@code _} are alike. */
    String name();

    /** Unless one is pinned, the highest that every member has is active. Only the default is below 0. */
    default int rank() {
        return 0;
    }

    /** The keys of its settings, with {@code _} between words. Any other is refused. */
    default Set<String> settings() {
        return Set.of();
    }

    /**
     * Called before activation, for each data centre. Members may come and go afterwards.
     *
     * @throws IllegalArgumentException with the reason, if the settings cannot work for these members
     */
    default void check(Options options, Group members) {}

    /** Judges one side of a split. */
    Verdict decide(View view, Options options);

    /** Which of two or more sides that served apart wins when they meet again. Empty if an operator must say. */
    default Optional<Group> winner(List<Group> sides, Options options) {
        return sides.stream().max(Group.BY_CLIENTS);
    }

    /** Whether it claims that no split leaves two sides serving. */
    default boolean keepsAtMostOneSide() {
        return true;
    }

    /** Whether its verdict applies as soon as a member is missed, and not only after {@code stable_after}. */
    default boolean actsOnDetection() {
        return false;
    }

    /** Whether the members that a serving side has lost leave the view until they are back, so that a cluster can shrink by steps. */
    default boolean shrinks() {
        return false;
    }
}
