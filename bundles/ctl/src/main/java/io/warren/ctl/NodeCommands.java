package io.warren.ctl;

import io.warren.spi.config.Setting;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Changes to the node itself, which last until it restarts. */
record NodeCommands(Call call) {
    private static final Setting<Long> SIZE = Setting.size("size", 0, Long.MAX_VALUE);

    @Command(
            description = {
                "Close the client listeners and their connections",
                "Queues keep their messages, and commands still work."
            })
    void stopApp() {
        call.announce("Stopping Warren application on node " + call.nodeName())
                .node()
                .stopServing();
    }

    @Command(description = "Serve clients again after stop_app, once the node has caught up with its cluster")
    void startApp() {
        call.announce("Starting node " + call.nodeName()).node().startServing();
    }

    @Command(
            description = {
                "Wait until the node accepts clients",
                "The node need not have started yet. It waits 300 s unless told."
            },
            footer = "--timeout 30")
    void awaitStartup() {
        if (!CheckCommands.isRunning(call.admin())) {
            throw new Failure(
                    ExitCode.NOT_YET,
                    ReportParts.waiting(call.admin().node().health())
                            .orElse("Node " + call.nodeName() + " accepts no clients"));
        }
    }

    @Command(
            description = {
                "Wait as await_startup does",
                "The process is not watched, so PID_FILE and --pid are ignored."
            },
            footer = "--timeout 30 warren.pid")
    void wait(
            @Option(
                            names = {"-P", "--pid"},
                            paramLabel = "PID",
                            description = "ignored")
                    @Nullable
                    Long pid,
            @Parameters(paramLabel = "PID_FILE", arity = "0..1") @Nullable String pidFile) {
        awaitStartup();
    }

    @Command(
            description = "Set the memory use at which publishers are blocked",
            footer = {"0.6", "absolute 2GiB"})
    void setVmMemoryHighWatermark(
            @Parameters(paramLabel = "FRACTION|absolute") String first,
            @Parameters(paramLabel = "SIZE", arity = "0..1") @Nullable String size) {
        if (first.equals("absolute") != (size != null)) {
            throw new Failure(ExitCode.USAGE, "Give a fraction of the memory such as 0.6, or absolute and a size");
        }
        long bytes = size != null ? parse(SIZE, size) : shareOfMemory(first, 1);
        call.announce("Setting memory threshold on " + call.nodeName() + " to " + bytes + " bytes")
                .node()
                .setMemoryLimit(bytes);
    }

    @Command(
            description = "Set the free disk space at which publishers are blocked",
            footer = {"2GB", "mem_relative 1.5"})
    void setDiskFreeLimit(
            @Parameters(paramLabel = "SIZE|mem_relative") String first,
            @Parameters(paramLabel = "FACTOR", arity = "0..1") @Nullable String factor) {
        if (first.equals("mem_relative") != (factor != null)) {
            throw new Failure(ExitCode.USAGE, "Give a size such as 2GB, or mem_relative and a factor");
        }
        long bytes = factor != null ? shareOfMemory(factor, 1000) : parse(SIZE, first);
        call.announce("Setting disk free limit on " + call.nodeName() + " to " + bytes + " bytes")
                .node()
                .setDiskFreeLimit(bytes);
    }

    private long shareOfMemory(String factor, int most) {
        return parse(Setting.decimal("factor", 0, most), factor)
                .multiply(BigDecimal.valueOf(call.admin().node().info().physicalMemory()))
                .longValue();
    }

    /** Values are spelled as in the configuration file. */
    private static <T> T parse(Setting<T> spelling, String text) {
        try {
            return spelling.parse(text);
        } catch (IllegalArgumentException e) {
            throw new Failure(ExitCode.BAD_DATA, String.valueOf(e.getMessage()));
        }
    }
}
