package io.warren.core.host;

import io.warren.api.BrokerException;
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
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.LinkedHashSet;
import java.util.List;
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
public final class RunningQueue implements QueueContext {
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
    private final Receipts receipts;
    private final ShardMemory.Share memory;
    private final Set<HostedConsumer> consumers = new LinkedHashSet<>();
    private final Set<Fetch> fetches = new LinkedHashSet<>();
    private final Runnable flush = this::flush;
    private final Scratchpad counts;
    private FieldTable arguments;
    private Phase phase = Phase.OPENING;
    private @Nullable Queue queue;
    private @Nullable GuardedLog log;
    private Timers.@Nullable Timer timer;
    private boolean flushDue;

    RunningQueue(HostedQueue host, QueueType type, FieldTable arguments, Receipts receipts) {
        this.host = host;
        this.type = type;
        this.shard = host.shard();
        this.receipts = receipts;
        this.arguments = arguments;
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
                        target -> consumers.stream()
                                .map(consumer -> consumer.describe(target.isActive(consumer)))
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

    /** Counts a message that the queue has given to a consumer or a get. */
    public void delivered(Message message, boolean toConsumer, boolean autoAck, boolean redelivered) {
        host.memory().delivered(message, !autoAck);
        counts.addDelivery(toConsumer, autoAck, redelivered);
    }

    int consumerCount() {
        return consumers.size();
    }

    void publish(Message message, Publisher publisher, long ticket) {
        try {
            Intake intake = touch().publish(message, receipts.origin(), receipts.nextSequence());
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

    public void settle(Delivery delivery, Settlement settlement) {
        host.memory().settled();
        if (settlement == Settlement.ACKNOWLEDGE) {
            counts.add(Event.ACK);
        }
        call(target -> target.settle(delivery, settlement));
    }

    public void resume(HostedConsumer consumer) {
        call(target -> target.resume(consumer));
    }

    void subscribe(HostedConsumer consumer) {
        if (!consumers.isEmpty()
                && (consumer.isExclusive() || consumers.iterator().next().isExclusive())) {
            throw ReplyCode.ACCESS_REFUSED.because(host + " in exclusive use");
        }
        ask(target -> {
            target.subscribe(consumer);
            return consumers.add(consumer);
        });
        consumer.attached(this);
    }

    /** Removes a consumer, and says whether it was the last. */
    public boolean unsubscribe(HostedConsumer consumer) {
        if (!consumers.remove(consumer)) {
            return false;
        }
        call(target -> target.unsubscribe(consumer));
        return consumers.isEmpty();
    }

    void get(boolean autoAck, Reply<Optional<Taken>> reply) {
        Fetch fetch = new Fetch(autoAck, reply);
        fetches.add(fetch);
        call(target -> target.get(fetch));
    }

    /** @throws BrokerException if the plugin fails */
    <T> T ask(Function<Queue, T> question) {
        try {
            return question.apply(touch());
        } catch (RuntimeException | Error e) {
            fail(e);
            throw host.unavailable();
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

    /** @param unresolved how the publishes that are still waiting end */
    void end(String reason, Outcome unresolved) {
        if (phase == Phase.ENDED) {
            return;
        }
        phase = Phase.ENDED;
        queue = null;
        shard.timers().cancel(timer);
        memory.close();
        receipts.resolveAll(unresolved);
        consumers.forEach(HostedConsumer::cancelled);
        consumers.clear();
        try {
            if (log != null) {
                log.close();
            }
        } finally {
            host.ended(reason);
            fetches.forEach(fetch -> fetch.reply.refuse(host.unavailable()));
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
        log = new GuardedLog(
                host.plugins(),
                io.warren.spi.storage.LogProvider.LOCAL,
                host.spec(),
                task -> shard.execute(() -> guard(task)),
                listener);
        return log.log();
    }

    @Override
    public void ready() {
        shard.execute(() -> {
            if (phase == Phase.OPENING) {
                phase = Phase.SERVING;
                touch();
                takeUpArguments();
                host.runDeferred();
            }
        });
    }

    @Override
    public MemoryBudget memory() {
        return memory;
    }

    @Override
    public void resolved(long origin, long sequence) {
        if (origin == receipts.origin()) {
            receipts.resolveThrough(sequence);
        }
    }

    @Override
    public void forward(Message message, Set<String> except, Consumer<Forwarded> done) {
        new Forwarding(shard, result -> call(unused -> done.accept(result)))
                .start(message, host.surroundings(), except);
    }

    @Override
    public void deleteIfUnused() {
        // Within this batch, so that no declaration can be answered between the decision and the deletion.
        shard.flushAfterBatch(() -> host.deleteIfUnused(() -> {}));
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
            delivered(message, false, autoAck, redelivered);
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
