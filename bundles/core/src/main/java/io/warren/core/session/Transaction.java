package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.Settlement;
import io.warren.core.host.HostedQueue;
import io.warren.core.resource.Budgets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What a transactional channel has done since its last commit or rollback. It is held in memory, within the node's budget. */
final class Transaction {
    /** A transaction this small may take the node to twice its budget, so that a large one cannot shut the others out. */
    private static final long MODEST_BYTES = 1 << 20;

    /** It goes by the bindings of the time it was published, as in RabbitMQ. */
    record Publish(Message message, boolean mandatory, List<HostedQueue> queues) {}

    record Settle(Handoff delivery, Settlement settlement) {}

    private final Budgets budgets;
    private final List<Publish> publishes = new ArrayList<>();
    private final List<Settle> settlements = new ArrayList<>();
    private final List<Settle> committing = new ArrayList<>();
    private long bytes;

    Transaction(Budgets budgets) {
        this.budgets = budgets;
    }

    void publish(Message message, boolean mandatory, List<HostedQueue> queues) {
        int size = PublishLedger.costOf(message, queues);
        bytes += size;
        long onNode = budgets.uncommitted().addAndGet(size);
        if (onNode > (bytes > MODEST_BYTES ? 1 : 2) * budgets.uncommittedLimit()) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    "transaction of " + bytes + " bytes is too large: open transactions may hold "
                            + budgets.uncommittedLimit() + " bytes on this node; commit more often, or use confirms");
        }
        publishes.add(new Publish(message, mandatory, queues));
    }

    void settle(Handoff delivery, Settlement settlement) {
        delivery.setState(Handoff.State.IN_TRANSACTION);
        settlements.add(new Settle(delivery, settlement));
    }

    /** Settles only once the publishes are safe, so that a message which is being moved is always in one queue or the other. */
    CompletableFuture<Void> commit(Publishing publishing, Consuming consuming) {
        CompletableFuture<Void> published = publishing.commit(publishes);
        committing.addAll(settlements);
        clear();
        return published.whenComplete((done, failure) -> {
            if (failure == null) {
                committing.forEach(settle -> consuming.settle(settle.delivery(), settle.settlement()));
                committing.clear();
                consuming.finishSettling();
            } else {
                undo(committing);
            }
        });
    }

    /** The channel is closing, and waits for no commit any longer. */
    void abandon() {
        undo(committing);
        rollback();
    }

    private static void undo(List<Settle> unwanted) {
        unwanted.forEach(settle -> settle.delivery().setState(Handoff.State.OUTSTANDING));
        unwanted.clear();
    }

    int publishCount() {
        return publishes.size();
    }

    int settlementCount() {
        return settlements.size();
    }

    void rollback() {
        undo(settlements);
        clear();
    }

    private void clear() {
        budgets.uncommitted().addAndGet(-bytes);
        bytes = 0;
        publishes.clear();
        settlements.clear();
    }
}
