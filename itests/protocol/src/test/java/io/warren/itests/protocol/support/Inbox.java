package io.warren.itests.protocol.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A consumer that keeps its deliveries for the test, and settles none of them. */
public final class Inbox extends Events<Message> {
    private final Events<String> cancellations = new Events<>();
    private final Channel channel;
    private final String tag;

    private Inbox(Channel channel, String queue, boolean noAck, Map<String, Object> arguments) throws IOException {
        this.channel = channel;
        this.tag = channel.basicConsume(
                queue,
                noAck,
                arguments,
                (consumer, delivery) ->
                        add(new Message(delivery.getEnvelope(), delivery.getProperties(), delivery.getBody())),
                cancellations::add);
    }

    public static Inbox consume(Channel channel, String queue) throws IOException {
        return consume(channel, queue, Map.of());
    }

    public static Inbox consume(Channel channel, String queue, Map<String, Object> arguments) throws IOException {
        return new Inbox(channel, queue, false, arguments);
    }

    public static Inbox consumeNoAck(Channel channel, String queue) throws IOException {
        return new Inbox(channel, queue, true, Map.of());
    }

    public String tag() {
        return tag;
    }

    /** The tags in the basic.cancel methods that the broker sent. */
    public Events<String> cancellations() {
        return cancellations;
    }

    public void cancel() throws IOException {
        channel.basicCancel(tag);
    }

    /** Awaits these bodies in this order. */
    public List<Message> expect(String... bodies) throws InterruptedException {
        List<Message> messages = next(bodies.length);
        assertThat(messages).extracting(Message::body).containsExactly(bodies);
        return messages;
    }

    /** Awaits these bodies in this order, and checks that no more follow. */
    public List<Message> expectOnly(String... bodies) throws InterruptedException {
        List<Message> messages = expect(bodies);
        expectNothing();
        return messages;
    }
}
