package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.PATIENCE;
import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** A connection and its main channel, with shorthand for what tests do all the time. */
public final class Client implements AutoCloseable {
    private final Connection connection;
    private final Channel channel;

    public Client(Broker broker) throws IOException, TimeoutException {
        this(broker.connectionFactory());
    }

    public Client(ConnectionFactory factory) throws IOException, TimeoutException {
        factory.setChannelRpcTimeout((int) PATIENCE.toMillis());
        connection = factory.newConnection();
        channel = connection.createChannel();
    }

    public Connection connection() {
        return connection;
    }

    public Channel channel() {
        return channel;
    }

    public Channel newChannel() throws IOException {
        return connection.createChannel();
    }

    /** Declares a durable queue under a new name. */
    public String queue() throws IOException {
        return queue(Map.of());
    }

    public String queue(Map<String, Object> arguments) throws IOException {
        return channel.queueDeclare(unique("queue"), true, false, false, arguments)
                .getQueue();
    }

    /** Declares a durable queue under this name. */
    public String queueNamed(String name) throws IOException {
        return channel.queueDeclare(name, true, false, false, null).getQueue();
    }

    /** Declares a queue, and returns once it holds these bodies. */
    public String queueWith(String... bodies) throws IOException {
        String queue = queue();
        publish(queue, bodies);
        awaitReady(queue, bodies.length);
        return queue;
    }

    public String queueBoundTo(String exchange, String key) throws IOException {
        return queueBoundTo(exchange, key, Map.of());
    }

    public String queueBoundTo(String exchange, String key, Map<String, Object> bindingArguments) throws IOException {
        String queue = queue();
        channel.queueBind(queue, exchange, key, bindingArguments);
        return queue;
    }

    /** Queue arguments that send dead letters straight to the target queue, added to the others given. */
    public static Map<String, Object> deadLetteringTo(String target, Map<String, Object> others) {
        var arguments = new HashMap<>(others);
        arguments.put("x-dead-letter-exchange", "");
        arguments.put("x-dead-letter-routing-key", target);
        return arguments;
    }

    public String queueDeadLetteringTo(String target, Map<String, Object> others) throws IOException {
        return queue(deadLetteringTo(target, others));
    }

    /** Declares a durable exchange under a new name. */
    public String exchange(String type) throws IOException {
        return exchange(type, Map.of());
    }

    public String exchange(String type, Map<String, Object> arguments) throws IOException {
        String exchange = unique("exchange");
        channel.exchangeDeclare(exchange, type, true, false, arguments);
        return exchange;
    }

    public void publish(String queue, String... bodies) throws IOException {
        publish(queue, properties(), bodies);
    }

    public void publish(String queue, BasicProperties.Builder properties, String... bodies) throws IOException {
        for (String body : bodies) {
            publishTo("", queue, properties, body);
        }
    }

    public void publishTo(String exchange, String key, String body) throws IOException {
        publishTo(exchange, key, properties(), body);
    }

    public void publishTo(String exchange, String key, BasicProperties.Builder properties, String body)
            throws IOException {
        channel.basicPublish(exchange, key, properties.build(), utf8(body));
    }

    public void publishMandatory(String exchange, String key, String body) throws IOException {
        channel.basicPublish(exchange, key, true, null, utf8(body));
    }

    /** Collects the messages that are returned from now on. */
    public Events<Return> returns() {
        var returns = new Events<Return>();
        channel.addReturnListener(returns::add);
        return returns;
    }

    /** Gets the message that must be at the head now, and leaves it unacknowledged. */
    public Message get(String queue) throws IOException {
        GetResponse response = channel.basicGet(queue, false);
        assertThat(response).as("the head of " + queue).isNotNull();
        return message(response);
    }

    /** Gets the next message, waiting for it if need be, and leaves it unacknowledged. */
    public Message awaitMessage(String queue) {
        return message(eventually().until(() -> channel.basicGet(queue, false), Objects::nonNull));
    }

    public void ack(Message message) throws IOException {
        channel.basicAck(message.tag(), false);
    }

    public void requeue(Message message) throws IOException {
        channel.basicReject(message.tag(), true);
    }

    public void reject(Message message) throws IOException {
        channel.basicReject(message.tag(), false);
    }

    /** Removes every ready message. */
    public List<Message> drainMessages(String queue) throws IOException {
        var messages = new ArrayList<Message>();
        for (GetResponse next = channel.basicGet(queue, true); next != null; next = channel.basicGet(queue, true)) {
            messages.add(message(next));
        }
        return messages;
    }

    /** Removes every ready message, and returns the bodies. */
    public List<String> drain(String queue) throws IOException {
        return drainMessages(queue).stream().map(Message::body).toList();
    }

    /** Shows an empty queue's length limit, up to five, by how many of five messages it keeps. Leaves it empty. */
    public int keptOfFive(String queue) throws IOException {
        publish(queue, Fixtures.numbers(5));
        return drain(queue).size();
    }

    public int ready(String queue) throws IOException {
        return channel.queueDeclarePassive(queue).getMessageCount();
    }

    public void awaitReady(String queue, int count) {
        eventually()
                .untilAsserted(
                        () -> assertThat(ready(queue)).as("ready in " + queue).isEqualTo(count));
    }

    public boolean queueExists(String queue) throws IOException {
        return finds(probe -> probe.queueDeclarePassive(queue));
    }

    public boolean exchangeExists(String exchange) throws IOException {
        return finds(probe -> probe.exchangeDeclarePassive(exchange));
    }

    /** Does something on a new channel, and awaits the broker's refusal. */
    public Refusal refusalOf(Refusal.Action action) throws Exception {
        return Refusal.of(newChannel(), action);
    }

    /** Closes the connection properly, unless the broker has closed it. */
    public void disconnect() {
        connection.abort((int) PATIENCE.toMillis());
    }

    @Override
    public void close() {
        disconnect();
    }

    private boolean finds(Refusal.Action passiveDeclare) throws IOException {
        Channel probe = newChannel();
        try {
            passiveDeclare.on(probe);
            probe.abort();
            return true;
        } catch (IOException e) {
            if (e.getCause() instanceof ShutdownSignalException signal
                    && Refusal.of(signal.getReason()).code() == 404) {
                return false;
            }
            throw e;
        }
    }

    private static Message message(GetResponse response) {
        return new Message(response.getEnvelope(), response.getProps(), response.getBody());
    }
}
