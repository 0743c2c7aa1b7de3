package io.warren.core;

import static org.awaitility.Awaitility.await;

import io.warren.api.BrokerException;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.api.session.Channel;
import io.warren.api.session.ChannelListener;
import io.warren.api.session.Connection;
import io.warren.api.session.ConnectionListener;
import io.warren.api.session.Outcome;
import io.warren.api.session.Subscription;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A connection with one channel in confirm mode, which records what it hears. Its methods wait for their answers. */
final class TestClient implements ConnectionListener, ChannelListener {
    /** Everything but deliveries and confirms. */
    final List<String> events = new CopyOnWriteArrayList<>();

    final List<Long> confirmedNumbers = new CopyOnWriteArrayList<>();

    private final List<Outcome> outcomes = Collections.synchronizedList(new ArrayList<>());
    private final List<Integer> deliveries = Collections.synchronizedList(new ArrayList<>());
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Connection connection;
    private final Channel channel;

    TestClient(BiFunction<ScheduledExecutorService, ConnectionListener, Connection> connect) {
        connection = CompletableFuture.supplyAsync(() -> connect.apply(thread, this), thread)
                .join();
        channel = turn(() -> connection.openChannel("1", this));
        run(Channel::enableConfirms);
    }

    /** A persistent message whose body starts with its number. */
    static Message message(String exchange, String key, int number, int size) {
        return new Message(
                Address.of(exchange, key),
                MessageProperties.NONE.withPersistence(true),
                ByteBuffer.allocate(size).putInt(number).array());
    }

    <T> T call(Function<Channel, CompletionStage<T>> request) {
        return answer(turn(() -> request.apply(channel)));
    }

    void run(Consumer<Channel> action) {
        turn(() -> {
            action.accept(channel);
            return null;
        });
    }

    void declareQueue(String name, String type) {
        call(on -> on.declareQueue(
                new QueueDefinition(name, true, false, false, FieldTable.of(Map.of("x-queue-type", type)))));
    }

    void declareExchange(String name, String type, boolean autoDelete) {
        call(on -> on.declareExchange(new ExchangeDefinition(name, type, true, autoDelete, false, FieldTable.EMPTY)));
    }

    void bind(String exchange, Binding.Target target, String destination, String key) {
        call(on -> on.bind(new Binding(exchange, target, destination, key, FieldTable.EMPTY)));
    }

    void consume(String queue) {
        call(on -> on.consume(new Subscription(queue, queue, true, false, FieldTable.EMPTY)));
    }

    long count(String queue) {
        return call(on -> on.checkQueue(queue)).messages();
    }

    /** Publishes a mandatory message, when no other is unconfirmed. */
    Outcome publish(String exchange, String key) {
        int earlier = outcomes.size();
        run(on -> on.publish(message(exchange, key, earlier, Integer.BYTES), true));
        return awaitOutcomes(earlier + 1).get(earlier);
    }

    boolean admitsPublish() {
        return turn(connection::admitsPublish);
    }

    List<Outcome> outcomes() {
        return List.copyOf(outcomes);
    }

    List<Outcome> awaitOutcomes(int count) {
        return awaitSize(outcomes, count);
    }

    List<Integer> awaitDeliveries(int count) {
        return awaitSize(deliveries, count);
    }

    List<String> awaitEvents(int count) {
        return awaitSize(events, count);
    }

    void close() {
        answer(turn(connection::closeForShutdown));
        thread.shutdownNow();
    }

    private static <T> List<T> awaitSize(List<T> heard, int count) {
        await().pollInterval(Duration.ofMillis(2)).until(() -> heard.size() >= count);
        return List.copyOf(heard);
    }

    private <T> T turn(Supplier<T> work) {
        return answer(CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.get();
                    } finally {
                        connection.flush();
                    }
                },
                thread));
    }

    private static <T> T answer(CompletionStage<T> stage) {
        try {
            return stage.toCompletableFuture().orTimeout(10, TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof BrokerException refusal ? refusal : e;
        }
    }

    @Override
    public void delivered(String consumerTag, long deliveryTag, boolean redelivered, Message message) {
        deliveries.add(ByteBuffer.wrap(message.body()).getInt());
    }

    @Override
    public void confirmed(long first, long last, Outcome outcome) {
        if (last > first
                && confirmedNumbers.stream().filter(number -> number < first).count() != first - 1) {
            events.add("confirmed " + first + " to " + last + " out of turn");
        }
        for (long number = first; number <= last; number++) {
            if (confirmedNumbers.contains(number)) {
                events.add("confirmed " + number + " twice");
            }
            confirmedNumbers.add(number);
        }
        outcomes.addAll(Collections.nCopies((int) (last - first + 1), outcome));
    }

    @Override
    public void returned(Message message) {
        events.add("returned");
    }

    @Override
    public void cancelled(String consumerTag) {
        events.add("cancelled " + consumerTag);
    }

    @Override
    public void failed(BrokerException reason) {
        events.add("failed: " + reason.getMessage());
    }

    @Override
    public void blocked(String reason) {
        events.add("blocked: " + reason);
    }

    @Override
    public void unblocked() {
        events.add("unblocked");
    }

    @Override
    public void turnEnded() {
        connection.setWritable(true);
    }
}
