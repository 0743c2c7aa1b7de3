package io.warren.itests.faults;

import io.warren.itests.harness.Broker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** What a broker takes of the machine. */
final class Usage {
    private static final String HIGH_WATER_MARK = "VmHWM:";

    private Usage() {}

    static long diskMegabytes(Broker broker) {
        return bytesUnder(broker.dataDir().toFile()) >> 20;
    }

    /** The most that the running process has had resident, as text. Only Linux keeps that figure. */
    static String peakResident(Broker broker) throws IOException {
        Path status = Path.of("/proc", "" + broker.pid(), "status");
        if (!Files.exists(status)) {
            return "unknown";
        }
        return Files.readAllLines(status).stream()
                .filter(line -> line.startsWith(HIGH_WATER_MARK))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MB")
                .findFirst()
                .orElse("unknown");
    }

    /** Unlike {@link Files#walk}, this does not mind files that vanish meanwhile. */
    private static long bytesUnder(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Arrays.stream(children).mapToLong(Usage::bytesUnder).sum();
    }
}
