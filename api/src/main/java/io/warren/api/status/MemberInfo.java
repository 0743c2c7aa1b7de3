package io.warren.api.status;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of the cluster, whether or not it is running.
 *
 * @param zone empty if it names none
 * @param disc whether it keeps the definitions on disk, as opposed to a RAM node
 * @param drained whether it is in maintenance
 * @param reachable whether it is this node, or has a link to it
 * @param partitions the nodes that are known to be up, and that it has no link to or has yet to be healed with
 * @param report null if it did not answer, or was not asked
 */
public record MemberInfo(
        String name,
        String zone,
        boolean disc,
        boolean drained,
        boolean coordinator,
        boolean reachable,
        List<String> partitions,
        @Nullable Report report) {
    /** What a node says of itself. */
    public record Report(Health health, NodeInfo info, long connections, Counts counts) {}

    public boolean running() {
        return report != null && report.health().inService();
    }
}
