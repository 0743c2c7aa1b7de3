package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.QueueStatus;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a queue that is on another node, or may move. It keeps what this node's clients have asked for, and takes it to
 * each new leader, so that they notice a pause and nothing else. While there is no leader, a replicated queue's publishes and
 * consumers wait for as long as it takes; all else waits for {@link #PATIENCE_MILLIS}.
 */
final class Front implements QueueService {
    static final long PATIENCE_MILLIS = 5000;

    private static final String CANCEL_ON_FAILOVER = "x-cancel-on-ha-failover";

    /** @param giveUp answers it without the queue */
    private record Request(long deadline, Consumer<QueueService> attempt, Runnable giveUp) {}

    private final HostedQueue host;
    private final Outbox outbox;
    private final LeaderSearch search;
    private final Set<HostedConsumer> consumers = new LinkedHashSet<>(0);
    private final List<Request> waiting = new ArrayList<>(0);
    private @Nullable Leadership leadership;
    private @Nullable UUID lastLeader;

    Front(HostedQueue host) {
        this.host = host;
        this.outbox = new Outbox(host.shard(), host.isReplicated() && !host.isMirrored());
        this.search = new LeaderSearch(host, this, outbox);
    }

    LeaderSearch search() {
        return search;
    }

    boolean hasWork() {
        return !outbox.isEmpty() || !consumers.isEmpty() || !waiting.isEmpty();
    }

    /** Takes on consumers that came to the queue here before it could move. */
    void takeOn(List<HostedConsumer> attached) {
        consumers.addAll(attached);
    }

    void found(Leadership found, UUID leader) {
        if (host.isMirrored() && lastLeader != null && !lastLeader.equals(leader)) {
            cancelThoseThatAsked();
        }
        lastLeader = leader;
        leadership = found;
        for (HostedConsumer consumer : List.copyOf(consumers)) {
            found.service().subscribe(consumer, Reply.of(again -> {}, reason -> {
                if (!(reason instanceof MovedException) && consumers.remove(consumer)) {
                    consumer.cancelled();
                }
            }));
        }
        outbox.sendTo(found);
        takeWaiting(any -> true).forEach(this::make);
    }

    private void cancelThoseThatAsked() {
        for (HostedConsumer consumer : List.copyOf(consumers)) {
            if (Boolean.TRUE.equals(consumer.describe(true).arguments().get(CANCEL_ON_FAILOVER))) {
                consumers.remove(consumer);
                consumer.cancelled();
            }
        }
    }

    void lost() {
        Leadership old = leadership;
        leadership = null;
        outbox.hold();
        if (old != null) {
            old.end();
        }
    }

    /** Answers the requests that have waited for too long. */
    void expire() {
        takeWaiting(request -> request.deadline() <= host.shard().now())
                .forEach(request -> request.giveUp().run());
    }

    /** The queue is gone, or is not to be waited for. */
    void abandon() {
        // One that is gone while its node is away may only have been dropped from this node's picture.
        if (host.isGone()
                && (host.mayRunHere()
                        || host.switchboard().linkTo(host.placement().home()) != null)) {
            outbox.resolveAll(Outcome.ACCEPTED);
        } else {
            outbox.refuseAll();
        }
        consumers.forEach(HostedConsumer::cancelled);
        consumers.clear();
        takeWaiting(any -> true).forEach(request -> request.giveUp().run());
    }

    private List<Request> takeWaiting(Predicate<Request> wanted) {
        List<Request> taken = waiting.stream().filter(wanted).toList();
        waiting.removeIf(wanted);
        return taken;
    }

    void publish(Message message, Publisher publisher, long ticket) {
        outbox.add(message, publisher, ticket);
        if (leadership == null) {
            search.begin();
        }
    }

    /** An equivalent declaration of a quorum queue succeeds even without a majority, though there is then nothing to count. */
    @Override
    public void declare(Reply<QueueStatus> reply) {
        request(
                reply,
                QueueService::declare,
                orIfLeaderless(reply, () -> reply.answer(new QueueStatus(host.name(), 0, 0))));
    }

    @Override
    public void purge(Reply<Long> reply) {
        request(reply, QueueService::purge, () -> refuse(reply));
    }

    @Override
    public void subscribe(HostedConsumer consumer, Reply<Boolean> reply) {
        Reply<Boolean> keeping = Reply.of(
                done -> {
                    consumers.add(consumer);
                    reply.answer(true);
                },
                reply::refuse);
        request(
                keeping,
                (service, answer) -> service.subscribe(consumer, answer),
                orIfLeaderless(reply, () -> keeping.answer(true)));
    }

    @Override
    public void unsubscribe(HostedConsumer consumer, boolean mayDelete, Runnable done) {
        if (consumers.remove(consumer) && leadership != null) {
            leadership.service().unsubscribe(consumer, mayDelete, done);
        } else {
            done.run();
        }
    }

    @Override
    public void get(boolean autoAck, Reply<Optional<Taken>> reply) {
        request(reply, (service, answer) -> service.get(autoAck, answer), () -> refuse(reply));
    }

    @Override
    public void delete(boolean ifUnused, boolean ifEmpty, Reply<Long> reply) {
        request(reply, (service, answer) -> service.delete(ifUnused, ifEmpty, answer), () -> {
            if ((ifUnused || ifEmpty) && !host.isGone()) {
                refuse(reply);
            } else {
                host.undefine(0, reply);
            }
        });
    }

    private Runnable orIfLeaderless(Reply<?> reply, Runnable answer) {
        return () -> {
            if (search.isWorthWaiting() && host.isReplicated() && !host.isMirrored()) {
                answer.run();
            } else {
                refuse(reply);
            }
        };
    }

    private void refuse(Reply<?> reply) {
        reply.refuse(host.unavailable(search.obstacle()));
    }

    private <T> void request(Reply<T> reply, BiConsumer<QueueService, Reply<T>> action, Runnable giveUp) {
        make(new Request(
                host.shard().now() + PATIENCE_MILLIS,
                service -> action.accept(service, Reply.of(reply::answer, reason -> {
                    if (reason instanceof MovedException) {
                        // By mailbox, since the leadership that has failed it may not have ended yet.
                        host.shard().execute(() -> request(reply, action, giveUp));
                    } else {
                        reply.refuse(reason);
                    }
                })),
                giveUp));
    }

    private void make(Request request) {
        if (leadership == null) {
            waiting.add(request);
            search.begin();
        } else {
            request.attempt().accept(leadership.service());
        }
    }
}
