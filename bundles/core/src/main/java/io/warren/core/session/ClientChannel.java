package io.warren.core.session;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Message;
import io.warren.api.session.Channel;
import io.warren.api.session.ChannelListener;
import io.warren.api.session.Fetched;
import io.warren.api.session.QueueStatus;
import io.warren.api.session.Settlement;
import io.warren.api.session.Subscription;
import io.warren.api.status.ChannelInfo;
import io.warren.core.host.HostedQueue;
import io.warren.core.topology.Declarations;
import io.warren.core.topology.Names;
import io.warren.core.topology.Requester;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.auth.Rights;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A channel. It resolves names and modes, and leaves the work to declaring, publishing and consuming. */
final class ClientChannel implements Channel {
    /** A commit can wait for a queue's majority for ever, and a closed channel must not hold its deliveries that long. */
    private static final long COMMIT_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final ClientConnection connection;
    private final VirtualHost host;
    private final Requester requester;
    private final ChannelSetting setting;
    private final Declarations declarations;
    private final Admission admission;
    private final Publishing publishing;
    private final Consuming consuming;

    private @Nullable Transaction transaction;
    private String lastDeclaredQueue = "";
    private CompletableFuture<?> request = CompletableFuture.completedFuture(null);
    private @Nullable CompletableFuture<Void> closing;

    ClientChannel(ClientConnection connection, String name, ChannelListener listener) {
        this.connection = connection;
        this.host = connection.host();
        this.requester = connection.requester();
        this.setting = new ChannelSetting(connection, name, listener);
        this.declarations = new Declarations(connection.node().catalog(), requester);
        this.publishing = new Publishing(setting);
        this.consuming = new Consuming(setting);
        this.admission = new Admission(connection.identity(), consuming::replyAddress);
    }

    ChannelInfo describe() {
        return new ChannelInfo(
                setting.name(),
                publishing.confirms(),
                transaction != null,
                consuming.consumerCount(),
                consuming.consumerPrefetch(),
                consuming.channelPrefetch(),
                consuming.unacknowledgedCount(),
                publishing.unconfirmed(),
                transaction == null ? 0 : transaction.publishCount(),
                transaction == null ? 0 : transaction.settlementCount(),
                setting.meter().read());
    }

    @Override
    public CompletionStage<Void> declareExchange(ExchangeDefinition exchange) {
        return define(declarations.declareExchange(exchange));
    }

    @Override
    public void checkExchange(String name) {
        Names.checkNotDefaultExchange(name);
        host.exchange(Names.clean(name));
    }

    @Override
    public CompletionStage<Void> deleteExchange(String name, boolean ifUnused) {
        return define(declarations.deleteExchange(Names.clean(name), ifUnused));
    }

    @Override
    public CompletionStage<QueueStatus> declareQueue(QueueDefinition queue) {
        if (isReplyAddress(queue.name())) {
            return checkQueue(queue.name());
        }
        return track(declareUntilItStays(queue));
    }

    /** A queue that is found while it is being deleted, or as its node is lost, is declared again once it has gone. */
    private CompletableFuture<QueueStatus> declareUntilItStays(QueueDefinition definition) {
        return connection
                .onOwnThread(declarations.declareQueue(definition))
                .thenApply(Declarations.Declared::queue)
                .thenCompose(queue -> statusOf(queue)
                        .exceptionallyCompose(failure -> queue.isGone() || host.isAbandoned(queue)
                                ? declareUntilItStays(definition)
                                : CompletableFuture.failedFuture(failure)));
    }

    @Override
    public CompletionStage<QueueStatus> checkQueue(String name) {
        if (!isReplyAddress(name)) {
            return track(statusOf(queue(name)));
        }
        if (!name.equals(VirtualHost.REPLY_TO) && host.findAddressee(name) == null) {
            throw host.missing("queue", name);
        }
        return CompletableFuture.completedFuture(new QueueStatus(name, 0, 1));
    }

    private static boolean isReplyAddress(String name) {
        return name.startsWith(VirtualHost.REPLY_TO);
    }

    private CompletableFuture<QueueStatus> statusOf(HostedQueue queue) {
        lastDeclaredQueue = queue.name();
        return connection.uplink(queue.shard()).ask(queue.service()::declare);
    }

    @Override
    public CompletionStage<Long> purgeQueue(String name) {
        HostedQueue queue = readableQueue(name);
        return track(connection.uplink(queue.shard()).ask(queue.service()::purge));
    }

    @Override
    public CompletionStage<Long> deleteQueue(String name, boolean ifUnused, boolean ifEmpty) {
        requester.checkQueue(Rights.Access.CONFIGURE, queueName(name));
        HostedQueue queue = host.findQueue(queueName(name));
        if (queue == null) {
            return CompletableFuture.completedFuture(0L);
        }
        queue.checkAccess(requester.owner());
        return track(
                connection.uplink(queue.shard()).ask(reply -> queue.service().delete(ifUnused, ifEmpty, reply)));
    }

    @Override
    public CompletionStage<Void> bind(Binding binding) {
        return define(declarations.bind(resolve(binding)));
    }

    @Override
    public CompletionStage<Void> unbind(Binding binding) {
        return define(declarations.unbind(resolve(binding)));
    }

    private Binding resolve(Binding binding) {
        boolean toQueue = binding.target() == Binding.Target.QUEUE;
        String destination = toQueue ? queueName(binding.destination()) : Names.clean(binding.destination());
        boolean allImplied = toQueue
                && binding.destination().isEmpty()
                && binding.routingKey().isEmpty();
        String key = allImplied ? destination : binding.routingKey();
        return new Binding(Names.clean(binding.source()), binding.target(), destination, key, binding.arguments());
    }

    @Override
    public void publish(Message message, boolean mandatory) {
        Message admitted = admission.admit(message);
        List<HostedQueue> queues = publishing.route(admitted);
        if (transaction == null) {
            publishing.send(admitted, mandatory, queues);
        } else {
            transaction.publish(admitted, mandatory, queues);
        }
    }

    @Override
    public void enableConfirms() {
        if (transaction != null) {
            throw ReplyCode.PRECONDITION_FAILED.because("cannot switch from tx to confirm mode");
        }
        publishing.enableConfirms();
    }

    @Override
    public void setConsumerPrefetch(int count) {
        consuming.setConsumerPrefetch(count);
    }

    @Override
    public void setChannelPrefetch(int count) {
        consuming.setChannelPrefetch(count);
    }

    @Override
    public CompletionStage<String> consume(Subscription subscription) {
        return track(
                subscription.queue().equals(VirtualHost.REPLY_TO)
                        ? consuming.consumeReplies(subscription)
                        : consuming.consume(readableQueue(subscription.queue()), subscription));
    }

    @Override
    public CompletionStage<Void> cancel(String consumerTag) {
        return track(consuming.cancel(consumerTag, Farewell.CLIENT_LEAVES));
    }

    @Override
    public CompletionStage<Optional<Fetched>> get(String queue, boolean autoAck) {
        return track(consuming.get(readableQueue(queue), autoAck));
    }

    @Override
    public void settle(long deliveryTag, boolean multiple, Settlement settlement) {
        Transaction open = transaction;
        if (open == null) {
            settleNow(deliveryTag, multiple, settlement);
        } else {
            consuming.select(deliveryTag, multiple, delivery -> open.settle(delivery, settlement));
        }
    }

    @Override
    public void recover() {
        settleNow(0, true, Settlement.REQUEUE);
    }

    private void settleNow(long deliveryTag, boolean multiple, Settlement settlement) {
        consuming.select(deliveryTag, multiple, delivery -> consuming.settle(delivery, settlement));
        consuming.finishSettling();
    }

    @Override
    public void enableTransactions() {
        if (publishing.confirms()) {
            throw ReplyCode.PRECONDITION_FAILED.because("cannot switch from confirm to tx mode");
        }
        if (transaction == null) {
            transaction = new Transaction(connection.budgets());
        }
    }

    @Override
    public CompletionStage<Void> commit() {
        return track(requireTransaction().commit(publishing, consuming));
    }

    @Override
    public void rollback() {
        requireTransaction().rollback();
    }

    private Transaction requireTransaction() {
        if (transaction == null) {
            throw ReplyCode.PRECONDITION_FAILED.because("channel is not transactional");
        }
        return transaction;
    }

    @Override
    public CompletionStage<Void> close() {
        return close(Farewell.CLIENT_LEAVES);
    }

    /** Completes once the queues have seen all that the channel did, so the client's next step finds it done. */
    CompletableFuture<Void> close(Farewell farewell) {
        if (closing == null) {
            setting.stopListening();
            consuming.stopListening();
            CompletableFuture<Farewell> answered = request.handle((value, failure) -> farewell);
            if (publishing.isCommitting()) {
                var unused = connection.schedule(() -> answered.complete(farewell), COMMIT_PATIENCE_NANOS);
            }
            closing = answered.whenComplete(
                            (same, never) -> Optional.ofNullable(transaction).ifPresent(Transaction::abandon))
                    .thenCompose(consuming::close)
                    .thenCompose(stopped -> connection.barrier())
                    .thenRun(() -> connection.closed(this));
        }
        return closing;
    }

    private CompletionStage<Void> define(CompletableFuture<?> change) {
        return track(connection.onOwnThread(change).thenRun(() -> {}));
    }

    /** Remembers a request, because closing must wait for it: it may yet start a consumer or take a message. */
    private <T> CompletableFuture<T> track(CompletableFuture<T> stage) {
        request = stage;
        return stage;
    }

    private HostedQueue readableQueue(String name) {
        requester.checkQueue(Rights.Access.READ, queueName(name));
        return queue(name);
    }

    private HostedQueue queue(String name) {
        HostedQueue queue = host.queue(queueName(name));
        queue.checkAccess(requester.owner());
        return queue;
    }

    private String queueName(String name) {
        if (!name.isEmpty()) {
            return Names.clean(name);
        }
        if (lastDeclaredQueue.isEmpty()) {
            throw ReplyCode.NOT_FOUND.because("no previously declared queue");
        }
        return lastDeclaredQueue;
    }
}
