package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.ChannelListener;
import io.warren.api.session.Outcome;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Publisher;
import io.warren.core.topology.Route;
import io.warren.core.topology.VirtualHost;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A channel's publishes: routes them, hands them to their queues' shards, and reports how they ended. */
final class Publishing {
    /** What it costs to have a message on its way to one more queue. */
    private static final int BYTES_PER_QUEUE = 48;

    private static final long NO_CONFIRMS = Long.MAX_VALUE;

    private record Publish(HostedQueue queue, Message message, Publisher publisher, long ticket) implements Runnable {
        @Override
        public void run() {
            queue.publish(message, publisher, ticket);
        }
    }

    private final ClientConnection connection;
    private final VirtualHost host;
    private final PublishLedger ledger;
    private final Supplier<ChannelListener> listener;
    private @Nullable Route lastRoute;
    private long firstConfirmedTicket = NO_CONFIRMS;
    private @Nullable CompletableFuture<Void> commit;
    private long firstTicketOfCommit;
    private boolean commitFailed;

    Publishing(ClientConnection connection, Supplier<ChannelListener> listener) {
        this.connection = connection;
        this.host = connection.host();
        this.ledger = new PublishLedger(connection, this::ended);
        this.listener = listener;
    }

    boolean confirms() {
        return firstConfirmedTicket != NO_CONFIRMS;
    }

    void enableConfirms() {
        firstConfirmedTicket = Math.min(firstConfirmedTicket, ledger.nextTicket());
    }

    List<HostedQueue> route(Message message) {
        Route route = lastRoute;
        if (route == null || !route.holdsFor(message.address(), host)) {
            route = host.routeFromClient(message);
            lastRoute = route;
        }
        return route.queues();
    }

    CompletableFuture<Void> commit(List<Transaction.Publish> publishes) {
        if (publishes.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        firstTicketOfCommit = ledger.nextTicket();
        commitFailed = false;
        commit = new CompletableFuture<>();
        publishes.forEach(publish -> send(publish.message(), publish.mandatory(), publish.queues()));
        return commit;
    }

    void send(Message message, boolean mandatory, List<HostedQueue> queues) {
        long ticket = ledger.open(queues.size(), message.footprint() + BYTES_PER_QUEUE * queues.size());
        for (int i = 0; i < queues.size(); i++) {
            HostedQueue queue = queues.get(i);
            connection.uplink(queue.shard()).send(new Publish(queue, message, ledger, ticket));
        }
        if (mandatory && queues.isEmpty()) {
            listener.get().returned(message);
        }
    }

    private void ended(long firstTicket, long lastTicket, Outcome outcome) {
        if (lastTicket >= firstConfirmedTicket) {
            long first = Math.max(firstTicket, firstConfirmedTicket);
            listener.get().confirmed(first - firstConfirmedTicket + 1, lastTicket - firstConfirmedTicket + 1, outcome);
        }
        CompletableFuture<Void> waiting = commit;
        if (waiting == null || lastTicket < firstTicketOfCommit) {
            return;
        }
        commitFailed |= outcome != Outcome.ACCEPTED;
        if (lastTicket == ledger.nextTicket() - 1) {
            commit = null;
            if (commitFailed) {
                waiting.completeExceptionally(ReplyCode.PRECONDITION_FAILED.because("partial tx completion"));
            } else {
                waiting.complete(null);
            }
        }
    }
}
