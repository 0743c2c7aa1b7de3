package io.warren.core.resource;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What the operating system says of the machine and this process. */
public final class Machine {
    private static final Path STATUS = Path.of("/proc/self/status");

    private Machine() {}

    /** The machine's memory, or the container's limit. */
    public static long physicalMemory() {
        return ask("OperatingSystemMXBean", "getTotalMemorySize");
    }

    public static long openFiles() {
        return ask("UnixOperatingSystemMXBean", "getOpenFileDescriptorCount");
    }

    public static long openFilesLimit() {
        return ask("UnixOperatingSystemMXBean", "getMaxFileDescriptorCount");
    }

    /** The process's resident set, where the system is Linux. */
    public static OptionalLong residentMemory() {
        try (Stream<String> lines = Files.lines(STATUS)) {
            return lines.filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .findAny();
        } catch (IOException notLinux) {
            return OptionalLong.empty();
        }
    }

    /** By reflection, because a stock Karaf does not export this package to bundles. */
    private static long ask(String bean, String getter) {
        try {
            Class<?> type = ClassLoader.getPlatformClassLoader().loadClass("com.sun.management." + bean);
            return (long) type.getMethod(getter).invoke(ManagementFactory.getOperatingSystemMXBean());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this JVM has no " + bean + "." + getter, e);
        }
    }
}
