package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Fetched;
import io.warren.api.session.Settlement;
import io.warren.api.session.Subscription;
import io.warren.api.status.Event;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.Reply;
import io.warren.core.host.Taken;
import io.warren.core.topology.Names;
import io.warren.spi.policy.Arguments;
import io.warren.spi.policy.InvalidArgumentException;
import io.warren.spi.queue.Delivery;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A channel's consumers and the deliveries that it holds. */
final class Consuming {
    private record Settle(Handoff.Source source, Delivery delivery, Settlement settlement) implements Runnable {
        @Override
        public void run() {

            source.instance().settle(delivery, settlement);
            if (source.consumer() != null) {
                source.consumer().settled();
            }
        }
    }

    private final ClientConnection connection;
    private final ChannelSetting setting;
    private final Map<String, ConsumerLink> consumers = new LinkedHashMap<>();
    private final Unacknowledged unacknowledged = new Unacknowledged();
    private final ChannelLimit channelLimit = new ChannelLimit();
    private final AckTimeout timeout;
    private @Nullable ConsumerLink replyConsumer;
    private int consumerPrefetch;
    private long lastTag;
    private int freed;

    /** Deliveries with later tags arrived while the channel was closing, and the client never saw them. */
    private long lastTagSeen = Long.MAX_VALUE;

    Consuming(ChannelSetting setting) {
        this.connection = setting.connection();
        this.setting = setting;
        this.timeout = new AckTimeout(
                connection,
                unacknowledged,
                setting.name(),
                reason -> setting.listener().failed(reason));
    }

    ChannelSetting setting() {
        return setting;
    }

    int consumerCount() {
        return consumers.size();
    }

    int unacknowledgedCount() {
        return unacknowledged.size();
    }

    int consumerPrefetch() {
        return consumerPrefetch;
    }

    int channelPrefetch() {
        return channelLimit.limit();
    }

    void setConsumerPrefetch(int count) {
        consumerPrefetch = count;
    }

    void setChannelPrefetch(int count) {
        channelLimit.set(count);
    }

    Optional<String> replyAddress() {
        return Optional.ofNullable(replyConsumer).map(ConsumerLink::queueName);
    }

    CompletableFuture<String> consume(HostedQueue queue, Subscription subscription) {
        return start(queue, termsOf(subscription, queue)).thenApply(ConsumerLink::tag);
    }

    CompletableFuture<String> consumeReplies(Subscription subscription) {
        if (!subscription.autoAck()) {
            throw ReplyCode.PRECONDITION_FAILED.because("reply consumer cannot acknowledge");
        }
        if (replyConsumer != null) {
            throw ReplyCode.PRECONDITION_FAILED.because("reply consumer already set");
        }
        ConsumerLink.Terms terms = new ConsumerLink.Terms(tagFor(subscription), true, true, 0, 0, 0, FieldTable.EMPTY);
        return connection
                .onOwnThread(connection.host().openReplyQueue())
                .thenCompose(queue -> start(queue, terms).whenComplete((consumer, failure) -> {
                    replyConsumer = consumer;
                    if (failure != null) {
                        connection
                                .uplink(queue.shard())
                                .send(() ->
                                        queue.service().delete(true, false, Reply.of(messages -> {}, reason -> {})));
                    }
                }))
                .thenApply(ConsumerLink::tag);
    }

    private ConsumerLink.Terms termsOf(Subscription subscription, HostedQueue queue) {
        String tag = tagFor(subscription);
        try {
            long priority = new Arguments(subscription.arguments())
                    .number("x-priority", Long.MIN_VALUE, Long.MAX_VALUE)
                    .orElse(0);
            return new ConsumerLink.Terms(
                    tag,
                    subscription.autoAck(),
                    subscription.exclusive(),
                    priority,
                    consumerPrefetch,
                    timeout.nanosFor(queue),
                    subscription.arguments());
        } catch (InvalidArgumentException e) {
            throw e.refusalFor(queue.toString());
        }
    }

    private String tagFor(Subscription subscription) {
        String tag = subscription.consumerTag();
        if (consumers.containsKey(tag)) {
            throw ReplyCode.NOT_ALLOWED.because("attempt to reuse consumer tag '" + tag + "'");
        }
        return tag.isEmpty() ? Names.generate("amq.ctag-") : tag;
    }

    private CompletableFuture<ConsumerLink> start(HostedQueue queue, ConsumerLink.Terms terms) {
        ConsumerLink consumer = new ConsumerLink(this, queue, terms, channelLimit, connection.uplink(queue.shard()));
        return consumer.subscribe().thenApply(subscribed -> {
            consumers.put(terms.tag(), consumer);
            return consumer;
        });
    }

    CompletableFuture<Void> cancel(String tag, Farewell farewell) {
        ConsumerLink consumer = consumers.get(tag);
        if (consumer == null) {
            return CompletableFuture.completedFuture(null);
        }
        forget(consumer);
        return consumer.unsubscribe(farewell).thenRun(() -> channelLimit.forget(consumer));
    }

    void cancelledByBroker(ConsumerLink consumer) {
        channelLimit.forget(consumer);
        if (forget(consumer)) {
            setting.listener().cancelled(consumer.tag());
        }
    }

    private boolean forget(ConsumerLink consumer) {
        if (consumer == replyConsumer) {
            replyConsumer = null;
        }
        return consumers.remove(consumer.tag(), consumer);
    }

    void delivered(
            String tag, Handoff.Source source, Message message, boolean redelivered, @Nullable Delivery delivery) {
        setting.listener().delivered(tag, receive(source, message, redelivered, delivery), redelivered, message);
    }

    CompletableFuture<Optional<Fetched>> get(HostedQueue queue, boolean autoAck) {
        int held = autoAck ? 0 : unacknowledged.size();
        CompletableFuture<Optional<Taken>> answer = connection
                .uplink(queue.shard())
                .ask(reply -> {
                    if (held >= ConsumerLink.MODEST_PREFETCH && queue.memory().hasTooManyUnsettled()) {
                        reply.refuse(ReplyCode.PRECONDITION_FAILED.because("the channel holds " + held
                                + " unacknowledged messages, and the node has no memory to track more"));
                    } else {
                        queue.service().get(autoAck, reply);
                    }
                });
        return answer.whenComplete((found, failure) ->
                        setting.counts().add(Event.GET_EMPTY, Optional.empty().equals(found) ? 1 : 0))
                .thenApply(found -> found.map(taken -> {
                    Handoff.Source source = new Handoff.Source(queue, taken.source(), null, timeout.nanosFor(queue));
                    return new Fetched(
                            receive(source, taken.message(), taken.redelivered(), taken.delivery()),
                            taken.redelivered(),
                            taken.message(),
                            taken.remaining());
                }));
    }

    /** Takes a delivery from a shard, and gives its tag. */
    private long receive(Handoff.Source source, Message message, boolean redelivered, @Nullable Delivery delivery) {
        connection.sending(message);
        setting.counts().addDelivery(source.consumer() != null, delivery == null, redelivered);
        setting.tracer().delivered(message, source.queue(), redelivered);
        lastTag++;
        if (delivery != null) {
            Handoff handoff = new Handoff(lastTag, connection.turnNanos(), source, delivery);
            unacknowledged.add(handoff);
            timeout.watch(handoff.deadlineNanos());
        }
        return lastTag;
    }

    /** Passes on the outstanding deliveries that the tag stands for. */
    void select(long tag, boolean multiple, Consumer<Handoff> action) {
        unacknowledged.select(tag, multiple, action);
    }

    /** Settles one delivery. {@link #finishSettling()} follows the last. */
    void settle(Handoff delivery, Settlement settlement) {
        Handoff.Source source = delivery.source();
        unacknowledged.markSettled(delivery);
        setting.counts().add(Event.ACK, settlement == Settlement.ACKNOWLEDGE ? 1 : 0);
        connection.uplink(source.queue().shard()).send(new Settle(source, delivery.delivery(), settlement));
        freed += source.consumer() == null ? 0 : 1;
    }

    void finishSettling() {
        unacknowledged.sweep();
        channelLimit.giveBack(freed);
        freed = 0;
    }

    void stopListening() {
        lastTagSeen = lastTag;
    }

    /**
     * Requeues before it unsubscribes, so that whoever takes over from a single active consumer gets the oldest message first.
     */
    CompletableFuture<Void> close(Farewell farewell) {
        return ClientConnection.all(consumers.values().stream().map(ConsumerLink::pause))
                .thenCompose(paused -> {
                    timeout.stop();
                    select(0, true, delivery -> {
                        boolean attempted = farewell == Farewell.CLIENT_LEAVES && delivery.tag() <= lastTagSeen;
                        settle(delivery, attempted ? Settlement.REQUEUE : Settlement.RELEASE);
                    });
                    finishSettling();
                    return ClientConnection.all(
                            List.copyOf(consumers.keySet()).stream().map(tag -> cancel(tag, farewell)));
                });
    }
}
