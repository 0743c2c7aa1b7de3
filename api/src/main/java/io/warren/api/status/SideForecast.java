package io.warren.api.status;

import java.util.List;

/**
 * What would become of one side of a split.
 *
 * @param queues those that its clients could go on using
 */
public record SideForecast(List<String> nodes, Fate fate, String reason, List<QueueInfo> queues) {
    public enum Fate {
        SERVE,
        PAUSE,
        DOWN
    }
}
