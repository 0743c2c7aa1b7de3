package io.warren.core.host;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.QueueStatus;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueType;
import io.warren.spi.replication.Replica;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a queue on this node: one with a single copy whenever its plugin is there, and a replicated one while its log leads here.
 * Requests wait while it starts, changes plugin or is being deleted, and are refused while it is unavailable.
 */
final class Station implements QueueService {
    private static final long DELETION_RETRY_MILLIS = 5000;

    /** How long a new leader gives other nodes' consumers to come back, before it takes the queue for unused. */
    private static final long REATTACH_MILLIS = 1000;

    private final HostedQueue host;

    private final Reception reception;
    private final Receipts receipts;
    private final List<Runnable> whenEnded = new ArrayList<>(0);
    private List<Runnable> deferred = new ArrayList<>(0);
    private @Nullable RunningQueue running;
    private @Nullable OwnCopy copy;

    /** Why the queue cannot run here; null before the first start, and while it can. */
    private @Nullable String trouble;

    private long consumersBackAt;
    private boolean deleting;
    private boolean stopped;

    Station(HostedQueue host) {
        this.host = host;

        this.reception = new Reception(host);
        this.receipts = new Receipts(host.shard(), Receipts.newOrigin(), 0);
    }

    @Nullable
    RunningQueue running() {
        return running;
    }

    /** The running queue, if it is open for business. */
    @Nullable
    RunningQueue serving() {
        return running != null && running.isServing() ? running : null;
    }

    @Nullable
    Replica replica() {
        return copy == null ? null : copy.replica();
    }

    long epoch() {
        return copy == null ? 0 : copy.epoch();
    }

    @Nullable
    String trouble() {
        return trouble;
    }

    Reception reception() {
        return reception;
    }

    void configure(Runnable done) {
        if (copy != null ? !copy.isCurrent() : running == null || !running.isCurrent()) {
            closeThen("its plugin was withdrawn", () -> {
                start();
                done.run();
            });
            return;
        }
        if (running != null) {
            running.takeUpArguments();
        }
        if (copy != null) {
            copy.takeUpArguments();
        }
        done.run();
    }

    /** Whether the queue is changing from one copy to mirrors, or back. */
    boolean isMoving() {
        return running != null && running.isMoving();
    }

    /** Whether requests may be waiting for it to start, to close or to be deleted. */
    boolean isBusy() {
        return deleting || (running != null && !running.isServing());
    }

    /** Runs a task when it has next started, moved or ended, or a deletion has failed. */
    void defer(Runnable task) {
        deferred.add(task);
    }

    /** Mirroring has begun or ended. A queue that stays on this node keeps running, and its clients notice nothing. */
    void relocate(Placement before) {
        RunningQueue serving = serving();
        boolean staysHere = host.isMirrored()
                ? !before.isMirrored()
                        && host.placement()
                                .founders()
                                .get(0)
                                .equals(host.hosting().links().self().id())
                : before.isMirrored() && host.mayRunHere();
        if (serving != null && staysHere) {
            serving.log().move(() -> reopenUnder(serving), this::moved);
            return;
        }
        deposed();
        closeCopy(true);
        trouble = null;
    }

    private void reopenUnder(RunningQueue queue) {
        closeCopy(true);
        if (host.isMirrored()) {
            copy = new OwnCopy(host, queue.type());
            copy.open();
        } else {
            queue.log().open(localLog(false));
        }
    }

    private void moved() {
        reception.announce();
        runDeferred();
    }

    void stop(Runnable done) {
        stopped = true;
        closeThen("the broker is stopping", done);
    }

    void discard() {
        if (running != null) {
            running.end("it was deleted", Outcome.ACCEPTED);
        }
        closeCopy(true);
        if (host.isMirrored()) {
            host.surroundings().dispose(host.spec().id());
        } else {
            host.hosting()
                    .plugins()
                    .logProviders()
                    .all()
                    .forEach(provider -> provider.delete(host.spec().id()));
        }
        runDeferred();
    }

    private void closeThen(String reason, Runnable next) {
        if (running == null) {
            closeCopy(host.isGone());
            next.run();
        } else {
            whenEnded.add(next);
            running.close(reason);
        }
    }

    private void closeCopy(boolean forGood) {
        OwnCopy closing = copy;
        copy = null;
        if (closing != null) {
            closing.close(forGood);
        }
    }

    private void start() {
        if (!host.mayRunHere() || host.isGone() || stopped || running != null || copy != null) {
            return;
        }
        QueueType type = host.setup().type();
        trouble = null;
        if (type == null) {
            fail("the plugin for queue type '" + host.spec().type() + "' is not installed");
        } else if (host.isReplicated()) {
            copy = new OwnCopy(host, type);
            copy.open();
        } else {
            run(type, localLog(!host.definition().survivesRestart()));
        }
    }

    private QueueLog.Opener localLog(boolean afresh) {
        return (guard, listener) ->
                new GuardedLog(host.hosting().plugins(), host.spec().id(), afresh, guard, listener);
    }

    void run(QueueType type, QueueLog.Opener log) {
        if (running != null && isMoving()) {
            running.log().open(log);
        } else {
            running = new RunningQueue(host, type, log);
            running.open();
        }
    }

    /** The running queue has recovered. */
    void ready(RunningQueue queue) {
        consumersBackAt = epoch() > 1 ? host.shard().now() + REATTACH_MILLIS : 0;
        if (!host.hasFront()) {
            queue.admit(receipts);
        }
        reception.announce();
        host.stationChanged();
        runDeferred();
    }

    /** The log no longer leads here. Its copy stays open. */
    void deposed() {
        if (running != null) {
            running.end(null, Outcome.UNKNOWN);
        }
    }

    /** The queue cannot run here until its plugins change. */
    void fail(String reason) {
        if (running == null) {
            ended(reason, Outcome.UNKNOWN);
        } else {
            running.end(reason, Outcome.UNKNOWN);
        }
    }

    /**
     * @param reason null if the queue has merely been deposed
     * @param unresolved how the publishes end that nobody can send again
     */
    void ended(@Nullable String reason, Outcome unresolved) {
        running = null;
        trouble = reason;
        receipts.resolveAll(unresolved);
        reception.dismissAll();
        if (reason != null || !whenEnded.isEmpty()) {
            closeCopy(host.isGone());
        }
        List<Runnable> next = List.copyOf(whenEnded);
        whenEnded.clear();
        next.forEach(Runnable::run);
        host.stationChanged();
        runDeferred();
    }

    private void runDeferred() {
        List<Runnable> waiting = deferred;
        deferred = new ArrayList<>(0);
        waiting.forEach(Runnable::run);
    }

    /** A replicated queue's requests wait in its front instead. */
    private boolean isInTransition() {
        return !host.isReplicated()
                && host.mayRunHere()
                && (running == null ? trouble == null && !host.isGone() : !running.isServing());
    }

    /** For a queue that can be nowhere else. */
    void publish(Message message, Publisher publisher, long ticket) {
        if (running != null && running.isServing()) {
            // Even while it is being deleted: a crash could still undo that, and the message will have been confirmed.
            running.publish(receipts, receipts.firstUnresolved(), message, publisher, ticket);
        } else if (isInTransition()) {
            deferred.add(() -> publish(message, publisher, ticket));
        } else {
            publisher.resolved(host.shard(), ticket, ticket, host.isGone() ? Outcome.ACCEPTED : Outcome.REFUSED);
        }
    }

    @Override
    public void declare(Reply<QueueStatus> reply) {
        request(reply, () -> {
            RunningQueue instance = requireServing();
            reply.answer(instance.ask(queue -> {
                queue.declared();
                return new QueueStatus(host.name(), queue.readyCount(), instance.consumerCount());
            }));
        });
    }

    @Override
    public void purge(Reply<Long> reply) {
        request(reply, () -> {
            RunningQueue queue = requireServing();
            long purged = queue.ask(Queue::purge);
            if (!host.isReplicated()) {
                reply.answer(purged);
            } else {
                // A leader that is cut off must not report what its successor will undo.
                host.shard()
                        .flushAfterBatch(() -> queue.log()
                                .afterCommit(() -> reply.answer(purged), () -> reply.refuse(new MovedException())));
            }
        });
    }

    @Override
    public void subscribe(HostedConsumer consumer, Reply<Boolean> reply) {
        request(reply, () -> {
            requireServing().subscribe(consumer);
            reply.answer(true);
        });
    }

    @Override
    public void unsubscribe(HostedConsumer consumer, boolean mayDelete, Runnable done) {
        if (running != null
                && running.unsubscribe(consumer)
                && mayDelete
                && host.definition().autoDelete()) {
            deleteIfUnused(done);
        } else {
            done.run();
        }
    }

    @Override
    public void get(boolean autoAck, Reply<Optional<Taken>> reply) {
        request(reply, () -> requireServing().get(autoAck, reply));
    }

    @Override
    public void delete(boolean ifUnused, boolean ifEmpty, Reply<Long> reply) {
        checkDeletable(ifUnused, ifEmpty, Reply.of(messages -> undefine(messages, reply), reply::refuse));
    }

    /** Answers with the number of messages that are ready, or refuses as a deletion would. */
    void checkDeletable(boolean ifUnused, boolean ifEmpty, Reply<Long> reply) {
        if (ifUnused && host.shard().now() < consumersBackAt) {
            host.shard().timers().schedule(consumersBackAt, () -> checkDeletable(true, ifEmpty, reply));
            return;
        }
        request(reply, () -> {
            boolean countless = host.isGone() || (running == null && !ifEmpty && !host.isReplicated());
            long messages = countless ? 0 : requireServing().ask(Queue::readyCount);
            if (ifEmpty && messages > 0) {
                throw ReplyCode.PRECONDITION_FAILED.because(host + " not empty");
            }
            if (ifUnused && host.consumerCount() > 0) {
                throw ReplyCode.PRECONDITION_FAILED.because(host + " in use");
            }
            reply.answer(messages);
        });
    }

    /** Runs {@code done} once the queue is gone, or is known to stay for now. */
    void deleteIfUnused(Runnable done) {
        delete(true, false, Reply.of(messages -> done.run(), reason -> {
            if (BrokerException.unwrap(reason) instanceof BrokerException refusal
                    && refusal.code() == ReplyCode.INTERNAL_ERROR) {
                host.shard().timers().schedule(host.shard().now() + DELETION_RETRY_MILLIS, this::reconsiderDeletion);
            }
            done.run();
        }));
    }

    /** The cluster could not take the deletion. A queue that has expired asks again when it is next flushed. */
    private void reconsiderDeletion() {
        if (host.definition().autoDelete()) {
            deleteIfUnused(() -> {});
        } else if (running != null) {
            running.wakeAt(host.shard().now());
        }
    }

    private void undefine(long messages, Reply<Long> reply) {
        deleting = true;
        Consumer<Runnable> finish = answer -> {
            deleting = false;
            answer.run();
            runDeferred();
        };
        host.undefine(
                messages,
                Reply.of(
                        count -> finish.accept(() -> reply.answer(count)),
                        reason -> finish.accept(() -> reply.refuse(reason))));
    }

    private void request(Reply<?> reply, Runnable action) {
        if (deleting || isInTransition()) {
            deferred.add(() -> request(reply, action));
            return;
        }
        try {
            action.run();
        } catch (BrokerException | MovedException refusal) {
            reply.refuse(refusal);
        }
    }

    private RunningQueue requireServing() {
        RunningQueue serving = serving();
        if (serving == null) {
            throw unavailable();
        }
        return serving;
    }

    RuntimeException unavailable() {
        return host.isReplicated() ? new MovedException() : host.unavailable(trouble);
    }
}
