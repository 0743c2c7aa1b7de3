package io.warren.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.Settlement;
import io.warren.core.remote.Signal;
import io.warren.core.remote.Switchboard;
import io.warren.spi.cluster.Link;
import io.warren.spi.queue.Delivery;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The leader's end of another node's {@link Call}: it acts for that node's clients, and holds their deliveries until they are settled. */
final class Guest {
    /**
     * @param consumer null for a get
     * @param index how many deliveries the consumer had had before it
     */
    private record Held(Delivery delivery, @Nullable GuestConsumer consumer, long index) {}

    private final HostedQueue host;
    private final RunningQueue queue;
    private final Switchboard board;
    private final Link link;
    private final long call;
    private final Inlet inlet;
    private final Map<Integer, GuestConsumer> consumers = new LinkedHashMap<>();
    private final Slots<Held> held = new Slots<>();
    private boolean gone;

    Guest(HostedQueue host, RunningQueue queue, Link link, long call, Signal.Open open) {
        this.host = host;
        this.queue = queue;
        this.board = host.switchboard();
        this.link = link;
        this.call = call;
        this.inlet = new Inlet(
                queue,
                new Receipts(host.shard(), open.origin(), open.firstSequence()),
                (first, last, outcome) -> send(new Signal.Resolved(first, last, outcome)));
        send(new Signal.Welcome());
    }

    long call() {
        return call;
    }

    void send(Signal signal) {
        if (!gone) {
            board.send(link, host.spec().id(), call, signal);
        }
    }

    void receive(Signal.ToLeader signal) {
        if (signal instanceof Signal.Publish publish) {
            inlet.publish(publish.message(), publish.whenDiverted(), publish.unanswered());
        } else if (signal instanceof Signal.Settle settle) {
            Held message = held.remove(settle.slot());
            queue.settle(
                    message.delivery(),
                    settle.settlement(),
                    message.consumer() == null || !message.consumer().countsAsAutoAck());
        } else if (signal instanceof Signal.Credit credit) {
            Optional.ofNullable(consumers.get(credit.consumer())).ifPresent(consumer -> consumer.credit(credit));
        } else if (signal instanceof Signal.Subscribe subscribe) {
            subscribe(subscribe);
        } else if (signal instanceof Signal.Unsubscribe unsubscribe) {
            unsubscribe(unsubscribe);
        } else if (signal instanceof Signal.Ask ask) {
            run(ask);
        }
    }

    private void run(Signal.Ask ask) {
        Station station = host.station();
        int request = ask.request();
        Reply<Long> count = replyTo(request, messages -> answer(request, messages));
        switch (ask.errand()) {
            case DECLARE ->
                station.declare(replyTo(
                        request, status -> send(new Signal.Answer(request, status.messages(), status.consumers()))));
            case PURGE -> station.purge(count);
            case GET ->
                station.get(false, replyTo(request, taken -> {
                    taken.ifPresent(message -> fetched(request, message));
                    answer(request, taken.map(Taken::remaining).orElse(0L));
                }));
            case PREPARE_DELETION -> {
                // Only its own node can delete an exclusive queue.
                if (host.definition().exclusive()) {
                    station.delete(ask.ifUnused(), ask.ifEmpty(), count);
                } else {
                    station.checkDeletable(ask.ifUnused(), ask.ifEmpty(), count);
                }
            }
        }
    }

    private void fetched(int request, Taken taken) {
        Delivery delivery = Objects.requireNonNull(taken.delivery());
        host.memory().sent(taken.message());
        if (gone) {
            // By mailbox: the queue is in the middle of a call.
            host.shard().execute(() -> taken.source().settle(delivery, Settlement.RELEASE));
        } else {
            send(new Signal.Deliver(
                    request, held.add(new Held(delivery, null, 0)), taken.redelivered(), taken.message()));
        }
    }

    void deliver(GuestConsumer consumer, long index, Message message, boolean redelivered, Delivery delivery) {
        send(new Signal.Deliver(
                consumer.number(), held.add(new Held(delivery, consumer, index)), redelivered, message));
    }

    private void subscribe(Signal.Subscribe subscribe) {
        GuestConsumer consumer = new GuestConsumer(this, host.memory(), subscribe);
        int request = subscribe.request();
        consumers.put(request, consumer);
        host.station()
                .subscribe(
                        consumer,
                        Reply.of(
                                done -> {
                                    if (!consumer.equals(consumers.get(request))) {
                                        // It had to wait, and has left meanwhile.
                                        host.station().unsubscribe(consumer, false, () -> {});
                                    }
                                    answer(request, 0);
                                },
                                reason -> {
                                    consumers.remove(request);
                                    refuse(request, reason);
                                }));
    }

    /** Releases before it unsubscribes, so that whoever takes over from a single active consumer gets the oldest message first. */
    private void unsubscribe(Signal.Unsubscribe unsubscribe) {
        GuestConsumer consumer = consumers.remove(unsubscribe.consumer());
        if (consumer == null) {
            answer(unsubscribe.request(), 0);
            return;
        }
        consumer.releaseMemory();
        if (consumer.sent() > unsubscribe.taken()) {
            release(message -> consumer.equals(message.consumer()) && message.index() >= unsubscribe.taken());
        }
        host.station().unsubscribe(consumer, unsubscribe.mayDelete(), () -> answer(unsubscribe.request(), 0));
    }

    private void release(Predicate<Held> unwanted) {
        held.removeIf(unwanted).forEach(message -> queue.settle(message.delivery(), Settlement.RELEASE));
    }

    /** Gives everything back to the queue, and says whether that took its last consumer. */
    boolean leave() {
        gone = true;
        inlet.close();
        release(any -> true);
        boolean wasLast = false;
        for (GuestConsumer consumer : consumers.values()) {
            consumer.releaseMemory();
            wasLast = queue.unsubscribe(consumer);
        }
        consumers.clear();
        return wasLast;
    }

    private <T> Reply<T> replyTo(int request, Consumer<T> answer) {
        return Reply.of(answer, reason -> refuse(request, reason));
    }

    private void answer(int request, long messages) {
        send(new Signal.Answer(request, messages, 0));
    }

    /** A queue that has moved ends the whole call instead. */
    private void refuse(int request, Throwable reason) {
        Throwable cause = BrokerException.unwrap(reason);
        if (!(cause instanceof MovedException)) {
            BrokerException refusal =
                    cause instanceof BrokerException known ? known : ReplyCode.INTERNAL_ERROR.because(cause.toString());
            send(new Signal.Refusal(request, refusal.code(), refusal.detail().getBytes(UTF_8)));
        }
    }
}
