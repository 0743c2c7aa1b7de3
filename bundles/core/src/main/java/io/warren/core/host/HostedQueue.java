package io.warren.core.host;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.QueueStatus;
import io.warren.api.status.ConsumerInfo;
import io.warren.api.status.Depth;
import io.warren.api.status.QueueInfo;
import io.warren.core.count.Meter;
import io.warren.core.plugin.Plugins;
import io.warren.core.policy.Effective;
import io.warren.core.shard.Shard;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.Replica;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A declared queue, whether or not its plugin is there to run it. Requests wait while it starts, changes plugin or is being
 * deleted, and are refused while it is unavailable.
 *
 * <p>What describes the queue may be read on any thread. Everything else happens on its shard, unless a method says otherwise.
 */
public final class HostedQueue {
    private final QueueSpec spec;
    private final ShardMemory memory;
    private final Plugins plugins;
    private final Surroundings surroundings;
    private final Receipts receipts;
    private final Meter meter = new Meter();
    private final List<Runnable> whenEnded = new ArrayList<>(0);
    private List<Runnable> deferred = new ArrayList<>(0);
    private @Nullable RunningQueue running;

    /** Why nothing is running; null before the first start. */
    private @Nullable String trouble;

    private boolean deleting;
    private boolean stopped;
    private volatile QueueSetup setup;
    private volatile boolean gone;
    private volatile int wantedCopies;

    public HostedQueue(QueueSpec spec, ShardMemory memory, Plugins plugins, Surroundings surroundings) {
        this.spec = spec;
        this.wantedCopies = spec.placement().copies();
        this.memory = memory;
        this.plugins = plugins;
        this.surroundings = surroundings;
        this.receipts = new Receipts(memory.shard());
        this.setup = new QueueSetup(null, Effective.declared(spec.definition().arguments()));
    }

    public QueueSpec spec() {
        return spec;
    }

    public QueueDefinition definition() {
        return spec.definition();
    }

    public String name() {
        return spec.definition().name();
    }

    public Shard shard() {
        return memory.shard();
    }

    public ShardMemory memory() {
        return memory;
    }

    public boolean isGone() {
        return gone;
    }

    public Effective effective() {
        return setup.effective();
    }

    QueueSetup setup() {
        return setup;
    }

    Meter meter() {
        return meter;
    }

    Plugins plugins() {
        return plugins;
    }

    Surroundings surroundings() {
        return surroundings;
    }

    /** On any thread: refuses a connection that may not use the queue. */
    public void checkAccess(QueueOwner client) {
        if (spec.owner() != null && spec.owner() != client) {
            throw locked();
        }
    }

    public BrokerException locked() {
        return ReplyCode.RESOURCE_LOCKED.because("cannot obtain exclusive access to locked " + this
                + ". It belongs to another connection, or was declared with another exclusive flag.");
    }

    /** On any thread: starts the queue, or brings it in line. On completion it has let go of plugins that are not in the setup. */
    public CompletableFuture<Void> configure(QueueSetup newSetup) {
        setup = newSetup;
        return onShard(done -> {
            if (running != null && running.isCurrent()) {
                running.takeUpArguments();
                done.run();
            } else {
                closeThen("its plugin was withdrawn", () -> {
                    start();
                    done.run();
                });
            }
        });
    }

    /** On any thread: closes the queue for good, keeping its data. */
    public CompletableFuture<Void> stop() {
        return onShard(done -> {
            stopped = true;
            closeThen("the broker is stopping", done);
        });
    }

    /** On any thread: ends a queue whose definition has gone. */
    public void discard() {
        shard().execute(() -> {
            erase();
            runDeferred();
        });
    }

    public int wantedCopies() {
        return wantedCopies;
    }

    public void wantCopies(int copies) {
        wantedCopies = copies;
    }

    public boolean isLeading() {
        return running != null;
    }

    public @Nullable Replica replica() {
        return null;
    }

    public @Nullable UUID leader() {
        return null;
    }

    private CompletableFuture<Void> onShard(Consumer<Runnable> work) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        shard().execute(() -> work.accept(() -> done.complete(null)));
        return done;
    }

    private void closeThen(String reason, Runnable next) {
        if (running == null) {
            next.run();
        } else {
            whenEnded.add(next);
            running.close(reason);
        }
    }

    private void start() {
        if (gone || stopped || running != null) {
            return;
        }
        QueueSetup current = setup;
        QueueType type = current.type();
        if (type == null) {
            trouble = "the plugin for queue type '" + spec.type() + "' is not installed";
            runDeferred();
        } else {
            running = new RunningQueue(this, type, current.effective().arguments(), receipts);
            running.open();
        }
    }

    void ended(String reason) {
        running = null;
        trouble = reason;
        List<Runnable> next = List.copyOf(whenEnded);
        whenEnded.clear();
        next.forEach(Runnable::run);
        runDeferred();
    }

    void runDeferred() {
        List<Runnable> waiting = deferred;
        deferred = new ArrayList<>(0);
        waiting.forEach(Runnable::run);
    }

    private boolean isInTransition() {
        return running == null ? trouble == null && !gone : !running.isServing();
    }

    public void publish(Message message, Publisher publisher, long ticket) {
        if (running != null && running.isServing()) {
            // Even while it is being deleted: a crash could still undo that, and the message will have been confirmed.
            running.publish(message, publisher, ticket);
        } else if (isInTransition()) {
            deferred.add(() -> publish(message, publisher, ticket));
        } else {
            publisher.resolved(shard(), ticket, ticket, gone ? Outcome.ACCEPTED : Outcome.REFUSED);
        }
    }

    public Depth depth() {
        return running == null ? Depth.EMPTY : running.depth();
    }

    public int consumerCount() {
        return running == null ? 0 : running.consumerCount();
    }

    public QueueInfo describe(String node) {
        Depth depth = depth();
        List<ConsumerInfo> consumers = running == null ? List.of() : running.describeConsumers();
        QueueOwner owner = spec.owner();
        return new QueueInfo(
                surroundings.name(),
                definition(),
                spec.type(),
                node,
                running == null ? trouble : null,
                owner == null ? null : owner.name(),
                effective().policy(),
                depth,
                consumers,
                meter.read());
    }

    public void declare(Reply<QueueStatus> reply) {
        request(
                reply,
                instance -> reply.answer(instance.ask(queue -> {
                    queue.declared();
                    return new QueueStatus(name(), queue.readyCount(), instance.consumerCount());
                })));
    }

    public void purge(Reply<Long> reply) {
        request(reply, instance -> reply.answer(instance.ask(Queue::purge)));
    }

    public void subscribe(HostedConsumer consumer, Reply<Boolean> reply) {
        request(reply, instance -> {
            instance.subscribe(consumer);
            reply.answer(true);
        });
    }

    public void get(boolean autoAck, Reply<Optional<Taken>> reply) {
        request(reply, instance -> instance.get(autoAck, reply));
    }

    private void request(Reply<?> reply, Consumer<RunningQueue> action) {
        if (deleting || isInTransition()) {
            deferred.add(() -> request(reply, action));
            return;
        }
        try {
            action.accept(requireRunning());
        } catch (BrokerException refusal) {
            reply.refuse(refusal);
        }
    }

    /** Answers with the number of messages that were ready. An unavailable queue can be deleted too. */
    public void delete(boolean ifUnused, boolean ifEmpty, Reply<Long> reply) {
        if (deleting || isInTransition()) {
            deferred.add(() -> delete(ifUnused, ifEmpty, reply));
        } else if (gone) {
            reply.answer(0L);
        } else {
            try {
                long messages =
                        running == null && !ifEmpty ? 0 : requireRunning().ask(Queue::readyCount);
                if (ifEmpty && messages > 0) {
                    throw ReplyCode.PRECONDITION_FAILED.because(this + " not empty");
                }
                if (ifUnused && consumerCount() > 0) {
                    throw ReplyCode.PRECONDITION_FAILED.because(this + " in use");
                }
                undefine(messages, reply);
            } catch (BrokerException refusal) {
                reply.refuse(refusal);
            }
        }
    }

    /** Runs {@code done} once the queue is gone, or is known to stay. */
    public void deleteIfUnused(Runnable done) {
        delete(true, false, new Reply<>() {
            @Override
            public void answer(Long messages) {
                done.run();
            }

            @Override
            public void refuse(Throwable reason) {
                done.run();
            }
        });
    }

    private void undefine(long messages, Reply<Long> reply) {
        deleting = true;
        surroundings
                .undefine(this)
                .whenCompleteAsync(
                        (unused, failure) -> {
                            deleting = false;
                            if (failure == null) {
                                reply.answer(messages);
                            } else {
                                reply.refuse(failure);
                            }
                            runDeferred();
                        },
                        shard());
    }

    private void erase() {
        gone = true;
        if (running != null) {
            running.end("it was deleted", Outcome.ACCEPTED);
        }
        if (definition().survivesRestart()) {
            plugins.logProviders().all().forEach(provider -> provider.delete(spec.id()));
        }
    }

    private RunningQueue requireRunning() {
        if (running == null) {
            throw unavailable();
        }
        return running;
    }

    BrokerException unavailable() {
        return ReplyCode.NOT_FOUND.because(gone ? "no " + this : this + " is unavailable: " + trouble);
    }

    @Override
    public String toString() {
        return surroundings.describe("queue", name());
    }
}
