package io.warren.api.status;

import java.util.List;

/**
 * What would be without a majority, or without a synchronised copy, if a node stopped.
 *
 * @param alone whether it is its cluster's only member, to which the check does not apply
 * @param ensemble whether the ZooKeeper ensemble would
 * @param queueCount how many queues would
 * @param queues those of them that the caller may see
 */
public record StopCheck(boolean alone, boolean ensemble, int queueCount, List<Queue> queues) {
    public static final StopCheck ALONE = new StopCheck(true, false, 0, List.of());

    /** A queue by name. */
    public record Queue(String virtualHost, String name) {}

    public boolean isCritical() {
        return ensemble || queueCount > 0;
    }
}
