package io.warren.ctl;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.ClientAdmin;
import io.warren.api.status.ConnectionInfo;
import io.warren.formats.ClientFields;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Connections, channels and consumers. */
record ClientCommands(Call call) {
    private static final long LONGEST_DELAY_MILLIS = 10_000;
    private static final long PROBE_MILLIS = 100;

    @Command(description = "List the connections of every virtual host", footer = "pid user vhost state channels")
    void listConnections(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(Listings.CONNECTIONS, asked, "user", "peer_host", "peer_port", "state");
        call.out().table(columns, call.announce("Listing connections").clients().connections(null));
    }

    @Command(
            description = "List the channels of every virtual host",
            footer = "name prefetch_count messages_unacknowledged")
    void listChannels(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns =
                Listings.select(Listings.CHANNELS, asked, "pid", "user", "consumer_count", "messages_unacknowledged");
        call.out()
                .table(
                        columns,
                        ClientFields.ChannelRow.of(
                                call.announce("Listing channels").clients().connections(null)));
    }

    @Command(description = "List the consumers of a virtual host", footer = "queue_name consumer_tag active")
    void listConsumers(@Parameters(paramLabel = "COLUMN", arity = "0..*") @Nullable List<String> asked) {
        var columns = Listings.select(
                Listings.CONSUMERS,
                asked,
                "queue_name",
                "channel_pid",
                "consumer_tag",
                "ack_required",
                "prefetch_count",
                "active",
                "arguments");
        call.out()
                .table(
                        columns,
                        call.announce("Listing consumers in vhost " + call.virtualHost())
                                .clients()
                                .consumers(call.virtualHost()));
    }

    @Command(
            description = {
                "Close a connection",
                "CONNECTION is its pid or its name in list_connections. One that has already gone is no error."
            },
            footer = "'127.0.0.1:50412 -> 127.0.0.1:5672' 'stuck consumer'")
    void closeConnection(
            @Parameters(paramLabel = "CONNECTION") String pidOrName, @Parameters(paramLabel = "REASON") String reason)
            throws IOException {
        ClientAdmin clients = call.announce("Closing connection " + pidOrName + ", reason: " + reason)
                .clients();
        if (!closeIfOpen(clients, Pids.connectionNamedBy(pidOrName), reason)) {
            call.warn("there is no connection " + pidOrName);
        }
    }

    @Command(
            description = "Close the connections of a virtual host, or of all",
            footer = {"-p orders maintenance", "--global --limit 100 rebalancing"})
    void closeAllConnections(
            @Option(names = "--global", description = "in every virtual host") boolean global,
            @Option(names = "--limit", paramLabel = "N", description = "at most this many") int limit,
            @Option(names = "--per-connection-delay", paramLabel = "MILLIS", description = "pause, up to 10000")
                    long delay,
            @Parameters(paramLabel = "REASON") String reason)
            throws IOException, InterruptedException {
        if (limit < 0 || delay < 0) {
            throw new Failure(ExitCode.USAGE, "--limit and --per-connection-delay cannot be negative");
        } else if (delay > LONGEST_DELAY_MILLIS) {
            throw new Failure(ExitCode.USAGE, "--per-connection-delay is at most " + LONGEST_DELAY_MILLIS);
        }
        String host = global ? null : call.virtualHost();
        ClientAdmin clients = call.announce("Closing all connections "
                        + (global ? "in every vhost" : "in vhost " + host) + ", reason: " + reason)
                .clients();
        int most = limit == 0 ? Integer.MAX_VALUE : limit;
        report(
                delay == 0
                        ? clients.closeAll(host, null, most, reason)
                        : closeSlowly(
                                clients,
                                clients.connections(host).stream().limit(most).toList(),
                                delay,
                                reason));
    }

    @Command(description = "Close a user's connections", footer = "alice 'password changed'")
    void closeAllUserConnections(
            @Parameters(paramLabel = "USER") String user, @Parameters(paramLabel = "REASON") String reason) {
        report(call.announce("Closing connections of user " + user + ", reason: " + reason)
                .clients()
                .closeAll(null, user, Integer.MAX_VALUE, reason));
    }

    /** It works through a list, as clients that are closed early have come back by the end. */
    private int closeSlowly(ClientAdmin clients, List<ConnectionInfo> connections, long delay, String reason)
            throws IOException, InterruptedException {
        int closed = 0;
        for (ConnectionInfo connection : connections) {
            if (closeIfOpen(clients, connection.client().name(), reason)) {
                closed++;
                pause(delay);
            }
        }
        return closed;
    }

    /** Only a write shows that the caller has gone, so it keeps sending empty ones. */
    private void pause(long millis) throws IOException, InterruptedException {
        for (long left = millis; left > 0; left -= PROBE_MILLIS) {
            Thread.sleep(Math.min(left, PROBE_MILLIS));
            call.caller().err().write(new byte[0]);
            call.caller().err().flush();
        }
    }

    private static boolean closeIfOpen(ClientAdmin clients, String name, String reason) {
        try {
            clients.close(name, reason);
            return true;
        } catch (BrokerException refusal) {
            if (refusal.code() != ReplyCode.NOT_FOUND) {
                throw refusal;
            }
            return false;
        }
    }

    private void report(int closed) {
        call.out().verdict(Output.fields("result", "ok", "value", closed), "Closed " + closed + " connections");
    }
}
