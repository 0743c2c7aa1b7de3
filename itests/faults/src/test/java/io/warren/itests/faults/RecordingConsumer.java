package io.warren.itests.faults;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.AlreadyClosedException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.load.HistoryChecker;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Consumes from one of {@link Traffic}'s queues, and tells the checker what it sees and does. */
final class RecordingConsumer extends DefaultConsumer {
    private static final int PREFETCH = 200;
    private static final int HOLD_EVERY = 100;

    private final HistoryChecker checker;
    private final String queue;
    private final boolean rejectsHalf;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private int toHold;

    /** It leaves {@code toHold} scattered deliveries unsettled, which keeps old journal segments partly alive. */
    RecordingConsumer(Channel channel, HistoryChecker checker, String queue, boolean rejectsHalf, int toHold) {
        super(channel);
        this.checker = checker;
        this.queue = queue;
        this.rejectsHalf = rejectsHalf;
        this.toHold = toHold;
    }

    /** The future completes once the connection is gone and every delivery that came before is recorded. */
    CompletableFuture<Void> start() throws IOException {
        getChannel().basicQos(PREFETCH);
        getChannel().basicConsume(queue, this);
        return ended;
    }

    @Override
    public void handleDelivery(String consumerTag, Envelope envelope, BasicProperties properties, byte[] body) {
        String id = String.valueOf(properties.getMessageId());
        checker.delivered(id, queue, body, envelope.isRedeliver());
        if (toHold > 0 && envelope.getDeliveryTag() % HOLD_EVERY == 0) {
            toHold--;
            return;
        }
        try {
            settle(id, envelope.getDeliveryTag());
        } catch (IOException | AlreadyClosedException expected) {
            // The connection is gone, and the broker still owes this message.
        }
    }

    @Override
    public void handleCancel(String consumerTag) {
        ended.completeExceptionally(new AssertionError("The broker cancelled the consumer of " + queue));
    }

    @Override
    public void handleShutdownSignal(String consumerTag, ShutdownSignalException cause) {
        ended.complete(null);
    }

    private void settle(String id, long tag) throws IOException {
        if (rejectsHalf && id.hashCode() % 2 == 0) {
            checker.rejecting(id, Traffic.DEAD_LETTERS);
            getChannel().basicReject(tag, false);
        } else {
            getChannel().basicAck(tag, false);
            checker.acked(id);
        }
    }
}
