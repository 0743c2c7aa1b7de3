package io.warren.core.host;

/** One spell in which this node can reach whoever leads a queue. Requests that it cuts short fail with {@link MovedException}. */
interface Leadership extends Outbox.Sink {
    QueueService service();

    void end();
}
