package io.warren.core.placement;

import io.warren.api.ReplyCode;
import io.warren.spi.replication.GroupStatus.Copy;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * A queue's replicas, as its leader sees them.
 *
 * @param mirrored whether the other copies are mirrors: those in sync are then its voters, eldest first, and no majority counts
 * @param wanted how many voters it should have, unless it is mirrored
 * @param bytes roughly what a new replica has to copy
 * @param busy whether the leader is in the middle of a change
 */
record Group(QueueRef queue, UUID leader, boolean mirrored, int wanted, List<Copy> copies, long bytes, boolean busy) {
    List<UUID> voters() {
        return nodesOf(Copy::voter);
    }

    List<UUID> learners() {
        return nodesOf(copy -> !copy.voter());
    }

    /** The voters that could commit or lead now. */
    List<UUID> current() {
        return nodesOf(copy -> copy.voter() && (copy.current() || copy.node().equals(leader)));
    }

    boolean isOn(UUID node) {
        return copies.stream().anyMatch(copy -> copy.node().equals(node));
    }

    boolean isHealthy() {
        return current().size() == copies.size();
    }

    /** Whether a decision about this group still fits the other, which is a later view of it. */
    boolean hasShapeOf(Group other) {
        return wanted == other.wanted
                && Set.copyOf(voters()).equals(Set.copyOf(other.voters()))
                && Set.copyOf(learners()).equals(Set.copyOf(other.learners()));
    }

    /** Whether it would be without a majority, or without a synchronised copy, if a node stopped. */
    boolean dependsOn(UUID node) {
        return voters().contains(node) && currentBesides(node) < (mirrored ? 1 : majorityOf(voters().size()));
    }

    /** Refuses to remove the last voter, or one without which the rest could not elect a leader. */
    void checkRemoval(UUID node) {
        if (!voters().contains(node)) {
            return;
        }
        int left = voters().size() - 1;
        if (left == 0) {
            throw ReplyCode.PRECONDITION_FAILED.because("the last replica cannot be removed");
        }
        if (currentBesides(node) < majorityOf(left)) {
            throw NotYet.because("the queue would lose its majority: of the " + left + " other replicas, "
                    + (left - currentBesides(node)) + " would be down or behind");
        }
    }

    private long currentBesides(UUID node) {
        return current().stream().filter(voter -> !voter.equals(node)).count();
    }

    private static int majorityOf(int voters) {
        return voters / 2 + 1;
    }

    private List<UUID> nodesOf(Predicate<Copy> wantedCopy) {
        return copies.stream().filter(wantedCopy).map(Copy::node).toList();
    }
}
