package io.warren.ctl;

import io.warren.api.ReplyCode;
import io.warren.api.status.QueueInfo;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Queues, exchanges and bindings. */
record TopologyCommands(Call call) {
    private static final int USUAL_TIMEOUT_SECONDS = 60;

    @Command(
            description = "List the queues of a virtual host",
            footer = {"name messages_ready messages_unacknowledged consumers", "-p orders --formatter json name policy"
            })
    void listQueues(
            @Option(names = "--online", description = "only those that are running") boolean online,
            @Option(names = "--offline", description = "only those that are unavailable") boolean offline,
            @Option(names = "--local", description = "only those on this node") boolean local,
            @Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(Listings.QUEUES, asked, "name", "messages");
        String node = call.nodeName();
        long timeout = call.timeoutSeconds(USUAL_TIMEOUT_SECONDS);
        // Scripts skip a fixed number of lines, so this one has to be there.
        call.out().note("Timeout: " + (timeout == Words.FOREVER ? "infinity" : timeout + ".0 seconds") + " ...");
        call.out()
                .table(
                        columns,
                        queues("Listing queues for vhost " + call.virtualHost())
                                .filter(queue -> online == offline || online == (queue.trouble() == null))
                                .filter(queue -> !local || queue.node().equals(node))
                                .toList());
    }

    @Command(description = "List the queues that are unavailable", footer = "name reason")
    void listUnresponsiveQueues(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(Listings.QUEUES, asked, "name");
        call.out()
                .table(
                        columns,
                        queues("Listing unresponsive queues for vhost " + call.virtualHost())
                                .filter(queue -> queue.trouble() != null)
                                .toList());
    }

    @Command(description = "List the exchanges of a virtual host", footer = "name type durable policy")
    void listExchanges(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(Listings.EXCHANGES, asked, "name", "type");
        call.out()
                .table(
                        columns,
                        call.announce("Listing exchanges for vhost " + call.virtualHost())
                                .topology()
                                .exchanges(call.virtualHost()));
    }

    @Command(description = "List the bindings of a virtual host", footer = "source_name destination_name routing_key")
    void listBindings(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(
                Listings.BINDINGS,
                asked,
                "source_name",
                "source_kind",
                "destination_name",
                "destination_kind",
                "routing_key",
                "arguments");
        call.out()
                .table(
                        columns,
                        call.announce("Listing bindings for vhost " + call.virtualHost())
                                .topology()
                                .bindings(call.virtualHost()));
    }

    @Command(description = "Remove a queue's ready messages", footer = "-p orders retries")
    void purgeQueue(@Parameters(paramLabel = "QUEUE") String name) {
        call.announce("Purging queue '" + name + "' in vhost '" + call.virtualHost() + "'")
                .topology()
                .purgeQueue(call.virtualHost(), name);
    }

    @Command(description = "Delete a queue", footer = "--if-empty retries")
    void deleteQueue(
            @Option(
                            names = {"-e", "--if-empty"},
                            description = "only if it has no ready messages")
                    boolean ifEmpty,
            @Option(
                            names = {"-u", "--if-unused"},
                            description = "only if it has no consumers")
                    boolean ifUnused,
            @Parameters(paramLabel = "QUEUE") String name) {
        call.exitWith(ExitCode.USAGE, ReplyCode.NOT_FOUND);
        call.exitWith(ExitCode.USAGE, ReplyCode.PRECONDITION_FAILED);
        long ready = call.announce("Deleting queue '" + name + "' on vhost '" + call.virtualHost() + "'")
                .topology()
                .deleteQueue(call.virtualHost(), name, ifUnused, ifEmpty);
        call.out()
                .verdict(
                        Output.fields("result", "ok", "value", ready),
                        "Queue was successfully deleted with " + ready + " ready messages");
    }

    private Stream<QueueInfo> queues(String action) {
        return call.announce(action).topology().queues(call.virtualHost()).stream();
    }
}
