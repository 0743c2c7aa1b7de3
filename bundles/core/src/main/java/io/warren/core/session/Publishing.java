package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.status.Event;
import io.warren.core.count.Meter;
import io.warren.core.count.Scratchpad;
import io.warren.core.host.HostedQueue;
import io.warren.core.topology.ClientRouter;
import io.warren.core.topology.Exchange;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A channel's publishes: routes them, hands them to their queues' shards, and reports how they ended. */
final class Publishing {
    private static final long NO_CONFIRMS = Long.MAX_VALUE;

    private final ChannelSetting setting;
    private final ClientRouter router;
    private final PublishLedger ledger;
    private final Runnable creditExchange = this::creditExchange;
    private @Nullable Exchange countedExchange;
    private long countedIn;
    private long countedOut;
    private long firstConfirmedTicket = NO_CONFIRMS;
    private @Nullable CompletableFuture<Void> commit;
    private long firstTicketOfCommit;
    private boolean commitFailed;

    Publishing(ChannelSetting setting) {
        this.setting = setting;
        this.router = new ClientRouter(setting.connection().requester());
        this.ledger = new PublishLedger(setting.connection(), this::ended);
    }

    long unconfirmed() {
        return confirms() ? Math.min(ledger.unresolved(), ledger.nextTicket() - firstConfirmedTicket) : 0;
    }

    boolean isCommitting() {
        return commit != null;
    }

    boolean confirms() {
        return firstConfirmedTicket != NO_CONFIRMS;
    }

    void enableConfirms() {
        ledger.allowOvertaking();
        firstConfirmedTicket = Math.min(firstConfirmedTicket, ledger.nextTicket());
    }

    List<HostedQueue> route(Message message) {
        List<HostedQueue> queues = router.route(message);
        if (countedIn == 0) {
            setting.connection().atEndOfTurn(creditExchange);
        } else if (countedExchange != router.lastExchange()) {
            creditExchange();
        }
        countedExchange = router.lastExchange();
        countedIn++;
        countedOut += queues.size();
        return queues;
    }

    /** Other threads share an exchange's meter, so a run of publishes is added to it at once. */
    private void creditExchange() {
        Meter meter = Objects.requireNonNull(countedExchange).meter();
        meter.add(Event.PUBLISH, countedIn);
        meter.add(Event.ROUTE, countedOut);
        countedIn = 0;
        countedOut = 0;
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
        ledger.send(message, queues);
        setting.tracer().published(message, queues);
        Scratchpad counts = setting.counts();
        counts.add(Event.PUBLISH);
        counts.add(Event.PUBLISH_FOR_CONFIRM, confirms() ? 1 : 0);
        counts.add(Event.ROUTE, queues.size());
        if (queues.isEmpty()) {
            counts.add(mandatory ? Event.RETURN_UNROUTABLE : Event.DROP_UNROUTABLE);
            if (mandatory) {
                setting.listener().returned(message);
            }
        }
    }

    private void ended(long firstTicket, long lastTicket, Outcome outcome) {
        if (lastTicket >= firstConfirmedTicket) {
            long first = Math.max(firstTicket, firstConfirmedTicket);
            setting.counts().add(Event.CONFIRM, outcome == Outcome.ACCEPTED ? lastTicket - first + 1 : 0);
            setting.listener()
                    .confirmed(first - firstConfirmedTicket + 1, lastTicket - firstConfirmedTicket + 1, outcome);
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
