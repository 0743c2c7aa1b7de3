package io.warren.core.session;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.MessageProperties;
import io.warren.core.host.HostedQueue;
import io.warren.core.policy.CoreKeys;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Closes a channel that sits on a delivery for too long. It has one timer, for the earliest deadline. */
final class AckTimeout {
    private static final long SHORTEST_RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final ClientConnection connection;
    private final Unacknowledged deliveries;
    private final String channelName;
    private final Consumer<BrokerException> expired;
    private @Nullable Future<?> timer;
    private long checkAtNanos;

    AckTimeout(
            ClientConnection connection,
            Unacknowledged deliveries,
            String channelName,
            Consumer<BrokerException> expired) {
        this.connection = connection;
        this.deliveries = deliveries;
        this.channelName = channelName;
        this.expired = expired;
    }

    /** The timeout for deliveries from this queue. */
    long nanosFor(HostedQueue queue) {
        return TimeUnit.MILLISECONDS.toNanos(CoreKeys.CONSUMER_TIMEOUT
                .in(queue.effective().arguments())
                .orElse(Math.min(connection.node().consumerTimeout().toMillis(), MessageProperties.MAX_TIME_TO_LIVE)));
    }

    void watch(long deadlineNanos) {
        if (timer == null || deadlineNanos - checkAtNanos < 0) {
            stop();
            checkAtNanos = deadlineNanos;
            timer = connection.schedule(
                    this::check, Math.max(deadlineNanos - System.nanoTime(), SHORTEST_RECHECK_NANOS));
        }
    }

    void stop() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    private void check() {
        timer = null;
        long now = System.nanoTime();
        Comparator<Handoff> byDeadline = Comparator.comparingLong(delivery -> delivery.deadlineNanos() - now);
        Optional<Handoff> late = deliveries.stream()
                .filter(delivery ->
                        delivery.state() == Handoff.State.OUTSTANDING && delivery.deadlineNanos() - now <= 0)
                .findFirst();
        if (late.isPresent()) {
            Handoff.Source source = late.get().source();
            expired.accept(ReplyCode.PRECONDITION_FAILED.because("delivery acknowledgement on channel " + channelName
                    + " timed out. Timeout value used: " + TimeUnit.NANOSECONDS.toMillis(source.timeoutNanos())
                    + " ms. The delivery came from " + source.queue()));
        } else {
            deliveries.stream().min(byDeadline).ifPresent(first -> watch(first.deadlineNanos()));
        }
    }
}
