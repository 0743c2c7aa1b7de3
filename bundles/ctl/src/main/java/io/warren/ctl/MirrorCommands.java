package io.warren.ctl;

import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.status.MirroringInfo;
import io.warren.api.status.StopCheck;
import io.warren.formats.ReplicaFields;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands for mirrored queues. */
record MirrorCommands(Call call) {
    private static final long PROGRESS_SECONDS = 1;

    @Command(
            description = {
                "Copy to a queue's mirrors the messages that they lack",
                "It returns once they are synchronised. The queue serves meanwhile."
            },
            footer = "-p shop orders")
    void syncQueue(@Parameters(paramLabel = "QUEUE") String queue) throws IOException {
        Future<?> done =
                call.announce("Synchronising " + describe(queue)).replicas().synchronise(call.virtualHost(), queue);
        while (!hasEnded(done)) {
            mirroringOf(queue).ifPresent(now -> call.out().note("Messages left to copy: " + now.lacking()));
        }
        if (mirroringOf(queue).map(MirroringInfo::running).orElse(List.of()).isEmpty()) {
            call.warn(describe(queue) + " has no running mirror");
        }
    }

    @Command(description = "Stop copying older messages to a queue's mirrors", footer = "-p shop orders")
    void cancelSyncQueue(@Parameters(paramLabel = "QUEUE") String queue) {
        ReplicaAdmin replicas =
                call.announce("Stopping synchronising " + describe(queue)).replicas();
        if (!replicas.cancelSynchronisation(call.virtualHost(), queue)) {
            call.out().note("The queue was not being synchronised");
        }
    }

    @Command(
            description = {
                "Wait until every mirrored queue with its master here has a synchronised mirror",
                "It waits 120 s unless told."
            },
            footer = "--timeout 60")
    void awaitOnlineSynchronizedMirror() {
        StopCheck check = call.admin().replicas().checkMirrors();
        if (check.isCritical()) {
            throw new Failure(ExitCode.NOT_YET, endangered(check, call.nodeName()));
        }
        call.out()
                .note(
                        check.alone()
                                ? ReplicaCommands.DOES_NOT_APPLY
                                : "Every mirrored queue with its master on node " + call.nodeName()
                                        + " has a synchronised mirror online");
    }

    /** A line for each queue that depends on a node. */
    static List<String> endangered(StopCheck check, String node) {
        return ReplicaFields.endangered(check, "classic").stream()
                .map(entry -> entry.get(ReplicaFields.READABLE_NAME)
                        + " would lose its only synchronised replica (master) if node " + node + " is stopped")
                .toList();
    }

    /** Waits a moment for that, and throws what the work failed with. */
    private static boolean hasEnded(Future<?> work) throws InterruptedIOException {
        try {
            work.get(PROGRESS_SECONDS, TimeUnit.SECONDS);
            return true;
        } catch (TimeoutException stillGoing) {
            return false;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait was interrupted; the copying goes on");
        }
    }

    private Optional<MirroringInfo> mirroringOf(String queue) {
        return Optional.ofNullable(
                call.admin().topology().queue(call.virtualHost(), queue).mirroring());
    }

    private String describe(String queue) {
        return ReplicaFields.describe(call.virtualHost(), queue);
    }
}
