package io.warren.itests.benchmark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

final class Hardware {
    private Hardware() {}

    static String describe() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%d %s cores shared by broker and client, %d GB of memory, data on %s, %s %s, Java %s"
                .formatted(
                        system.getAvailableProcessors(),
                        system.getArch(),
                        Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                        Files.getFileStore(Path.of(System.getProperty("java.io.tmpdir")))
                                .type(),
                        system.getName(),
                        system.getVersion(),
                        System.getProperty("java.version"));
    }
}
