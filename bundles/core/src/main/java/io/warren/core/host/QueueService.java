package io.warren.core.host;

import io.warren.api.session.QueueStatus;
import java.util.Optional;

/** What clients ask of a queue, wherever it runs. Called on the queue's shard. */
public interface QueueService {
    void declare(Reply<QueueStatus> reply);

    void purge(Reply<Long> reply);

    void subscribe(HostedConsumer consumer, Reply<Boolean> reply);

    /** With {@code mayDelete}, an auto-delete queue that has lost its last consumer is gone before {@code done} runs. */
    void unsubscribe(HostedConsumer consumer, boolean mayDelete, Runnable done);

    void get(boolean autoAck, Reply<Optional<Taken>> reply);

    /** Answers with the number of messages that were ready. An unavailable queue can be deleted too. */
    void delete(boolean ifUnused, boolean ifEmpty, Reply<Long> reply);
}
