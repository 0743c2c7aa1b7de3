package io.warren.api.status;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The node's process and resources. Sizes are in bytes.
 *
 * @param memoryUsed what is compared with {@code memoryLimit}
 * @param residentMemory what the operating system says that the process takes
 * @param plugins by kind, the names of those that are present
 */
public record NodeInfo(
        long processId,
        Duration uptime,
        int processors,
        Path dataFolder,
        long physicalMemory,
        long memoryUsed,
        long memoryLimit,
        long residentMemory,
        long diskFree,
        long diskFreeLimit,
        long openFiles,
        long openFilesLimit,
        Map<String, List<String>> plugins) {
    /** One of the kinds of plugins. */
    public static final String EXCHANGE_TYPES = "exchange types";
}
