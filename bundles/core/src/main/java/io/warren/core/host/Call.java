package io.warren.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.QueueStatus;
import io.warren.api.session.Settlement;
import io.warren.api.status.ConsumerInfo;
import io.warren.core.remote.Allowance;
import io.warren.core.remote.Signal;
import io.warren.core.remote.Switchboard;
import io.warren.core.survey.RecordCodec;
import io.warren.spi.cluster.Link;
import io.warren.spi.queue.Delivery;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This node's end of a call to the node that leads a queue. {@link Guest} is the other. */
final class Call implements Leadership, QueueService, DeliverySource {
    static final RecordCodec<ConsumerInfo> DESCRIPTIONS = new RecordCodec<>(ConsumerInfo.class);

    /** @param feed null for a get */
    private record Slot(int number, @Nullable Feed feed) implements Delivery {}

    private final HostedQueue host;
    private final Link link;
    private final Outbox outbox;
    private final Switchboard board;
    private final long number;
    private final Allowance allowance;
    private final Map<Integer, Reply<Signal.Answer>> requests = new HashMap<>();
    private final Map<Integer, Signal.Deliver> fetched = new HashMap<>();
    private final Map<Integer, Feed> feedsByNumber = new HashMap<>();
    private final Map<HostedConsumer, Feed> feeds = new HashMap<>();
    private final Set<Integer> gets = new HashSet<>();
    private long unansweredBytes;
    private boolean awaitingRoom;
    private int lastRequest;
    private boolean welcome;
    private boolean ended;

    Call(HostedQueue host, Link link, Outbox outbox) {
        this.host = host;
        this.link = link;
        this.outbox = outbox;
        this.board = host.switchboard();
        this.number = board.newCall();
        this.allowance = board.allowance(link, host.memory().linkAllowance());
        send(new Signal.Open(outbox.origin(), outbox.firstUnanswered()));
    }

    boolean is(Link other, long otherNumber) {
        return isOver(other) && number == otherNumber;
    }

    boolean isOver(Link other) {
        return link.equals(other);
    }

    boolean isWelcome() {
        return welcome;
    }

    Leadership welcomed() {
        welcome = true;
        return this;
    }

    void send(Signal signal) {
        if (!ended) {
            board.send(link, host.spec().id(), number, signal);
        }
    }

    void receive(Signal signal) {
        if (signal instanceof Signal.Deliver delivery) {
            Feed feed = feedsByNumber.get(delivery.recipient());
            if (feed != null) {
                feed.arrived(delivery);
            } else if (gets.remove(delivery.recipient())) {
                fetched.put(delivery.recipient(), delivery);
            }
        } else if (signal instanceof Signal.Resolved resolved) {
            answered(outbox.resolved(resolved.firstSequence(), resolved.lastSequence(), resolved.outcome()));
        } else if (signal instanceof Signal.Answer answer) {
            take(answer.request()).answer(answer);
        } else if (signal instanceof Signal.Refusal refusal) {
            take(refusal.request()).refuse(refusal.code().because(new String(refusal.detail(), UTF_8)));
        }
    }

    private void answered(long bytes) {
        unansweredBytes -= bytes;
        allowance.giveBack(bytes);
    }

    private Reply<Signal.Answer> take(int request) {
        gets.remove(request);
        return Objects.requireNonNull(requests.remove(request));
    }

    /** The leader takes back whatever it has delivered and has not heard the last of. */
    @Override
    public void end() {
        send(new Signal.HangUp());
        ended = true;
        answered(unansweredBytes);
        feeds.values().forEach(Feed::close);
        feeds.clear();
        List<Reply<Signal.Answer>> unanswered = List.copyOf(requests.values());
        requests.clear();
        unanswered.forEach(reply -> reply.refuse(new MovedException()));
    }

    @Override
    public QueueService service() {
        return this;
    }

    @Override
    public void publish(Message message, Outcome whenDiverted, int unanswered) {
        unansweredBytes += message.footprint();
        allowance.spend(message.footprint());
        send(new Signal.Publish(whenDiverted, unanswered, message));
    }

    @Override
    public boolean hasRoom() {
        if (!allowance.hasRoom() && !awaitingRoom) {
            awaitingRoom = true;
            allowance.whenRoom(() -> {
                awaitingRoom = false;
                outbox.proceed();
            });
        }
        return allowance.hasRoom();
    }

    @Override
    public void declare(Reply<QueueStatus> reply) {
        ask(
                Signal.Errand.DECLARE,
                reply,
                answer -> reply.answer(new QueueStatus(host.name(), answer.messages(), answer.consumers())));
    }

    @Override
    public void purge(Reply<Long> reply) {
        ask(Signal.Errand.PURGE, reply, answer -> reply.answer(answer.messages()));
    }

    @Override
    public void get(boolean autoAck, Reply<Optional<Taken>> reply) {
        gets.add(lastRequest + 1);
        ask(
                Signal.Errand.GET,
                reply,
                answer -> reply.answer(Optional.ofNullable(fetched.remove(answer.request()))
                        .map(delivery -> new Taken(
                                delivery.message(),
                                delivery.redelivered(),
                                answer.messages(),
                                this,
                                handOver(delivery, autoAck, null)))));
    }

    /** This node removes the definition: were the leader to, the call would be gone before its answer. */
    @Override
    public void delete(boolean ifUnused, boolean ifEmpty, Reply<Long> reply) {
        int request = expect(Reply.of(answer -> host.undefine(answer.messages(), reply), reply::refuse));
        send(new Signal.Ask(request, Signal.Errand.PREPARE_DELETION, ifUnused, ifEmpty));
    }

    private void ask(Signal.Errand errand, Reply<?> reply, Consumer<Signal.Answer> then) {
        send(new Signal.Ask(expect(Reply.of(then, reply::refuse)), errand, false, false));
    }

    private int expect(Reply<Signal.Answer> reply) {
        requests.put(++lastRequest, reply);
        return lastRequest;
    }

    @Override
    public void subscribe(HostedConsumer consumer, Reply<Boolean> reply) {
        Feed feed = new Feed(this, host.memory(), lastRequest + 1, consumer);
        feeds.put(consumer, feed);
        feedsByNumber.put(feed.number(), feed);
        consumer.attached(this);
        int request = expect(Reply.of(
                answer -> {
                    reply.answer(true);
                    feed.resume();
                },
                reason -> {
                    remove(consumer);
                    reply.refuse(reason);
                }));
        send(new Signal.Subscribe(request, consumer.priority(), DESCRIPTIONS.encode(consumer.describe(true))));
    }

    @Override
    public void unsubscribe(HostedConsumer consumer, boolean mayDelete, Runnable done) {
        Feed feed = remove(consumer);
        if (feed == null) {
            done.run();
        } else {
            int request = expect(Reply.of(answer -> done.run(), reason -> done.run()));
            send(new Signal.Unsubscribe(request, feed.number(), feed.taken(), mayDelete));
        }
    }

    private @Nullable Feed remove(HostedConsumer consumer) {
        Feed feed = feeds.remove(consumer);
        if (feed != null) {
            feedsByNumber.remove(feed.number());
            feed.close();
        }
        return feed;
    }

    /** Only now does a message without acknowledgements count as acknowledged, so a broken link loses none. */
    @Nullable
    Delivery handOver(Signal.Deliver delivery, boolean autoAck, @Nullable Feed feed) {
        host.memory().delivered(delivery.message(), !autoAck);
        if (autoAck) {
            send(new Signal.Settle(delivery.slot(), Settlement.ACKNOWLEDGE));
            return null;
        }
        return new Slot(delivery.slot(), feed);
    }

    @Override
    public void settle(Delivery delivery, Settlement settlement) {
        Slot slot = (Slot) delivery;
        host.memory().settled();
        send(new Signal.Settle(slot.number(), settlement));
        if (slot.feed() != null) {
            slot.feed().grantSoon();
        }
    }

    @Override
    public void resume(HostedConsumer consumer) {
        Optional.ofNullable(feeds.get(consumer)).ifPresent(Feed::resume);
    }
}
