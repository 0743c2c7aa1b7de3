package io.warren.core.host;

import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.Settlement;
import io.warren.api.status.ConsumerInfo;
import io.warren.api.status.Depth;
import io.warren.api.status.Event;
import io.warren.core.count.Scratchpad;
import io.warren.core.shard.Shard;
import io.warren.core.shard.Timers;
import io.warren.spi.queue.Delivery;
import io.warren.spi.queue.Forwarded;
import io.warren.spi.queue.Getter;
import io.warren.spi.queue.Intake;
import io.warren.spi.queue.MemoryBudget;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.queue.QueueType;
import io.warren.spi.queue.Subscriber;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance of a plugin's {@link Queue}, from its opening to its end. Every call into the plugin passes through here: one that
 * throws ends the instance and nothing else, and calls that come late do nothing. Used on the queue's shard alone.
 */
final class RunningQueue implements QueueContext, DeliverySource {
    private static final Logger LOG = LoggerFactory.getLogger(RunningQueue.class);

    private enum Phase {
        OPENING,
        SERVING,
        CLOSING,
        ENDED
    }

    private final HostedQueue host;
    private final QueueType type;
    private final Shard shard;
    private final QueueLog.Opener opener;
    private final List<Receipts> origins = new ArrayList<>(1);
    private final List<Runnable> whenReady = new ArrayList<>(0);
    private final ShardMemory.Share memory;
    private final Map<HostedConsumer, Subscription> consumers = new LinkedHashMap<>();
    private final Set<Fetch> fetches = new LinkedHashSet<>();
    private final Runnable flush = this::flush;
    private final Scratchpad counts;
    private FieldTable arguments;
    private Phase phase = Phase.OPENING;
    private @Nullable Queue queue;
    private @Nullable MovableLog log;
    private Timers.@Nullable Timer timer;
    private boolean flushDue;

    /** For other shards. */
    private volatile boolean ended;

    RunningQueue(HostedQueue host, QueueType type, QueueLog.Opener opener) {
        this.host = host;
        this.type = type;
        this.shard = host.shard();
        this.opener = opener;
        this.arguments = host.effective().arguments();
        this.counts = new Scratchpad(shard::sendAfterFlush, host.meter());
        this.memory = host.memory().newShare(() -> call(Queue::shedMemory));
    }

    void open() {
        guard(() -> queue = type.open(host.definition().withArguments(arguments), this));
    }

    /** Passes on a change of the effective arguments, now or once the queue is ready. */
    void takeUpArguments() {
        FieldTable wanted = host.effective().arguments();
        if (isServing() && isCurrent() && !wanted.equals(arguments)) {
            arguments = wanted;
            call(target -> target.configure(wanted));
        }
    }

    boolean isServing() {
        return phase == Phase.SERVING;
    }

    /** Whether the plugins that it runs on are still the ones that serve. */
    boolean isCurrent() {
        return type.equals(host.setup().type()) && (log == null || log.isCurrent());
    }

    Depth depth() {
        return inspect(Queue::depth, Depth.EMPTY);
    }

    List<ConsumerInfo> describeConsumers() {
        return consumers.isEmpty()
                ? List.of()
                : inspect(
                        target -> consumers.values().stream()
                                .map(each -> each.consumer.describe(target.isActive(each)))
                                .toList(),
                        List.of());
    }

    /** Looks without making the queue flush, which would cost a listing of idle queues more than the looking. */
    private <T> T inspect(Function<Queue, T> question, T ifNotServing) {
        try {
            return isServing() ? question.apply(Objects.requireNonNull(queue)) : ifNotServing;
        } catch (RuntimeException | Error e) {
            fail(e);
            return ifNotServing;
        }
    }

    int consumerCount() {
        return consumers.size();
    }

    List<HostedConsumer> localConsumers() {
        return consumers.keySet().stream()
                .filter(consumer -> !(consumer instanceof GuestConsumer))
                .toList();
    }

    QueueType type() {
        return type;
    }

    boolean isMoving() {
        return log != null && log.isMoving();
    }

    /** A queue opens its log as it is opened. */
    MovableLog log() {
        return Objects.requireNonNull(log);
    }

    /** The arguments are those of {@link io.warren.spi.replication.MirrorListener#merge}. */
    void merge(List<StoredItem> found, List<StoredItem> settled, Runnable appended) {
        if (phase == Phase.OPENING) {
            whenReady.add(() -> merge(found, settled, appended));
            return;
        }
        call(target -> target.merge(found, settled));
        shard.flushAfterBatch(() -> {
            if (isServing()) {
                log().afterCommit(() -> shard.execute(appended), () -> {});
            }
        });
    }

    /** Takes an origin's publishes from now on. */
    void admit(Receipts receipts) {
        origins.add(receipts);
    }

    void dismiss(Receipts receipts) {
        origins.remove(receipts);
    }

    void publish(Receipts receipts, long answeredBelow, Message message, Publisher publisher, long ticket) {
        try {
            Intake intake = touch().publish(message, receipts.origin(), receipts.nextSequence(), answeredBelow);
            if (intake == Intake.QUEUED) {
                counts.add(Event.PUBLISH);
                receipts.add(publisher, ticket, Outcome.ACCEPTED);
            } else {
                receipts.add(publisher, ticket, intake == Intake.DIVERTED ? publisher.whenDiverted() : Outcome.REFUSED);
            }
        } catch (RuntimeException | Error e) {
            receipts.add(publisher, ticket, Outcome.UNKNOWN);
            fail(e);
        }
    }

    @Override
    public void settle(Delivery delivery, Settlement settlement) {
        settle(delivery, settlement, true);
    }

    void settle(Delivery delivery, Settlement settlement, boolean byClient) {
        host.memory().settled();
        if (byClient && settlement == Settlement.ACKNOWLEDGE) {
            counts.add(Event.ACK);
        }
        call(target -> target.settle(delivery, settlement));
    }

    @Override
    public void resume(HostedConsumer consumer) {
        Subscription subscription = consumers.get(consumer);
        if (subscription != null) {
            call(target -> target.resume(subscription));
        }
    }

    void subscribe(HostedConsumer consumer) {
        if (!consumers.isEmpty()
                && (consumer.isExclusive()
                        || consumers.keySet().iterator().next().isExclusive())) {
            throw ReplyCode.ACCESS_REFUSED.because(host + " in exclusive use");
        }
        Subscription subscription = new Subscription(consumer);
        consumers.put(consumer, ask(target -> {
            target.subscribe(subscription);
            return subscription;
        }));
        consumer.attached(this);
    }

    /** Removes a consumer, and says whether it was the last. */
    boolean unsubscribe(HostedConsumer consumer) {
        Subscription subscription = consumers.remove(consumer);
        if (subscription == null) {
            return false;
        }
        call(target -> target.unsubscribe(subscription));
        return consumers.isEmpty();
    }

    void get(boolean autoAck, Reply<Optional<Taken>> reply) {
        Fetch fetch = new Fetch(autoAck, reply);
        fetches.add(fetch);
        call(target -> target.get(fetch));
    }

    /** If the plugin fails, it throws what a client should hear. */
    <T> T ask(Function<Queue, T> question) {
        try {
            return question.apply(touch());
        } catch (RuntimeException | Error e) {
            fail(e);
            throw host.station().unavailable();
        }
    }

    /** Lets the queue finish its writes, and then ends it. */
    void close(String reason) {
        if (phase == Phase.OPENING) {
            end(reason, Outcome.UNKNOWN);
        } else if (phase == Phase.SERVING) {
            Queue closing = touch();
            phase = Phase.CLOSING;
            guard(() -> closing.close(() -> shard.execute(() -> end(reason, Outcome.UNKNOWN))));
        }
    }

    /** The arguments are those of {@link Station#ended}. */
    void end(@Nullable String reason, Outcome unresolved) {
        if (phase == Phase.ENDED) {
            return;
        }
        phase = Phase.ENDED;
        ended = true;
        queue = null;
        shard.timers().cancel(timer);
        memory.close();
        // A front takes its consumers to wherever the queue runs next.
        if (!host.hasFront()) {
            consumers.keySet().forEach(HostedConsumer::cancelled);
        }
        consumers.clear();
        try {
            if (log != null) {
                log.close();
            }
        } finally {
            host.station().ended(reason, unresolved);
            fetches.forEach(fetch -> fetch.reply.refuse(host.station().unavailable()));
            fetches.clear();
        }
    }

    private Queue touch() {
        if (!flushDue) {
            flushDue = true;
            shard.flushAfterBatch(flush);
        }
        return Objects.requireNonNull(queue);
    }

    private void flush() {
        call(Queue::flush);
        flushDue = false;
    }

    private void call(Consumer<Queue> action) {
        if (isServing()) {
            try {
                action.accept(touch());
            } catch (RuntimeException | Error e) {
                fail(e);
            }
        }
    }

    /** Runs plugin code that is not a method of the queue, such as a callback that it left with its log. */
    private void guard(Runnable pluginCode) {
        if (phase != Phase.ENDED) {
            try {
                pluginCode.run();
            } catch (RuntimeException | Error e) {
                fail(e);
            }
        }
        if (isServing()) {
            touch();
        }
    }

    private void fail(Throwable cause) {
        LOG.error("Stopped {}, which keeps its data", host, cause);
        end(
                cause instanceof StorageException ? String.valueOf(cause.getMessage()) : "its plugin threw " + cause,
                Outcome.UNKNOWN);
    }

    @Override
    public String typeName() {
        return type.name();
    }

    @Override
    public long now() {
        return shard.timers().now();
    }

    @Override
    public void wakeAt(long time) {
        if (timer == null || time < timer.time()) {
            shard.timers().cancel(timer);
            timer = shard.timers().schedule(time, () -> guard(() -> timer = null));
        }
    }

    @Override
    public ReplicatedLog openLog(LogListener listener) {
        if (log != null) {
            throw new IllegalStateException("a queue has one log");
        }
        log = new MovableLog(
                new QueueLog.Guard() {
                    @Override
                    public void execute(Runnable callback) {
                        shard.execute(() -> guard(callback));
                    }

                    @Override
                    public void run(Runnable callback) {
                        guard(callback);
                    }
                },
                listener);
        log.open(opener);
        return log;
    }

    @Override
    public void ready() {
        shard.execute(() -> {
            if (phase == Phase.OPENING) {
                phase = Phase.SERVING;
                touch();
                host.station().ready(this);
                takeUpArguments();
                whenReady.forEach(Runnable::run);
                whenReady.clear();
            }
        });
    }

    @Override
    public MemoryBudget memory() {
        return memory;
    }

    @Override
    public void resolved(long origin, long sequence) {
        for (int i = 0; i < origins.size(); i++) {
            if (origins.get(i).origin() == origin) {
                origins.get(i).resolveThrough(sequence, Outcome.ACCEPTED);
            }
        }
    }

    @Override
    public void forward(Message message, Set<String> except, Consumer<Forwarded> done) {
        new Forwarding(shard, () -> ended, result -> call(unused -> done.accept(result)))
                .start(message, host.surroundings(), except);
    }

    @Override
    public void deleteIfUnused() {
        // Within this batch, so that no declaration can be answered between the decision and the deletion.
        shard.flushAfterBatch(() -> host.station().deleteIfUnused(() -> {}));
    }

    /** A consumer as the plugin sees it. */
    private final class Subscription implements Subscriber {
        private final HostedConsumer consumer;

        Subscription(HostedConsumer consumer) {
            this.consumer = consumer;
        }

        @Override
        public boolean autoAck() {
            return consumer.autoAck();
        }

        @Override
        public long priority() {
            return consumer.priority();
        }

        @Override
        public boolean claim() {
            return consumer.claim();
        }

        @Override
        public void deliver(Message message, boolean redelivered, @Nullable Delivery delivery) {
            host.memory().delivered(message, delivery != null);
            counts.addDelivery(true, consumer.countsAsAutoAck(), redelivered);
            consumer.deliver(message, redelivered, delivery);
        }
    }

    private final class Fetch implements Getter {
        private final boolean autoAck;
        private final Reply<Optional<Taken>> reply;
        private long remaining;

        Fetch(boolean autoAck, Reply<Optional<Taken>> reply) {
            this.autoAck = autoAck;
            this.reply = reply;
        }

        @Override
        public boolean autoAck() {
            return autoAck;
        }

        @Override
        public void remaining(long count) {
            remaining = count;
        }

        @Override
        public void deliver(Message message, boolean redelivered, @Nullable Delivery delivery) {
            fetches.remove(this);
            host.memory().delivered(message, !autoAck);
            counts.addDelivery(false, autoAck, redelivered);
            reply.answer(Optional.of(new Taken(message, redelivered, remaining, RunningQueue.this, delivery)));
        }

        @Override
        public void empty() {
            fetches.remove(this);
            counts.add(Event.GET_EMPTY);
            reply.answer(Optional.empty());
        }
    }
}
