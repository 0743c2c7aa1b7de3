package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.headers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TracingIT extends VirtualHostTest {
    private static final String TRACE = "amq.rabbitmq.trace";

    private Inbox traces;
    private String queue;

    @BeforeEach
    void listen() throws Exception {
        queue = client.queueBoundTo("amq.direct", "key");
        traces = Inbox.consumeNoAck(channel, client.queueBoundTo(TRACE, "#"));
        vhost.trace(true);
    }

    @Test
    void aPublishIsCopiedWithWhereItCameFromAndWent() throws Exception {
        User user = vhost.newUser();
        try (Client publisher = vhost.connect(user)) {
            publisher.publishTo(
                    "amq.direct", "key", persistent().messageId("id").headers(Map.of("h", 1)), "body");

            Message trace = traces.expectOnly("body").get(0);
            assertThat(trace.envelope().getExchange()).isEqualTo(TRACE);
            assertThat(trace.envelope().getRoutingKey()).isEqualTo("publish.amq.direct");
            assertOrigin(trace, user.name());
            assertThat(trace.headers())
                    .containsEntry("routed_queues", List.of(queue))
                    .containsEntry(
                            "properties", Map.of("delivery_mode", 2, "message_id", "id", "headers", Map.of("h", 1)))
                    .doesNotContainKey("redelivered");
        }
    }

    @Test
    void eachDeliveryIsCopiedWithWhoGotIt() throws Exception {
        client.publishTo("amq.direct", "key", "body");
        traces.expect("body");
        User user = vhost.newUser();
        try (Client consumer = vhost.connect(user)) {
            consumer.requeue(consumer.get(queue));
            Inbox.consume(consumer.channel(), queue).expect("body");

            List<Message> deliveries = traces.expectOnly("body", "body");
            assertThat(deliveries)
                    .extracting(trace -> trace.headers().get("redelivered"))
                    .containsExactly(0, 1);
            assertThat(deliveries).allSatisfy(trace -> {
                assertThat(trace.envelope().getRoutingKey()).isEqualTo("deliver." + queue);
                assertThat(trace.headers()).doesNotContainKey("routed_queues");
                assertOrigin(trace, user.name());
            });
        }
    }

    @Test
    void anUnroutableMessageIsCopiedToo() throws Exception {
        client.publishTo("amq.direct", "unbound", "body");

        assertThat(traces.next().headers()).containsEntry("routed_queues", List.of());
    }

    @Test
    void theDefaultExchangeHasAnEmptyName() throws Exception {
        client.publish(queue, "body");

        Message trace = traces.next();
        assertThat(trace.envelope().getRoutingKey()).isEqualTo("publish.");
        assertThat(trace.headers()).containsEntry("exchange_name", "").containsEntry("routed_queues", List.of(queue));
    }

    @Test
    void theRoutingKeysIncludeCc() throws Exception {
        client.publishTo("amq.direct", "first", headers(Map.of("CC", List.of("key"))), "body");

        assertThat(traces.next().headers())
                .containsEntry("routing_keys", List.of("first", "key"))
                .containsEntry("routed_queues", List.of(queue));
    }

    @Test
    void anotherVhostIsNotTraced() throws Exception {
        try (Client neighbour = VirtualHost.create(broker()).connect()) {
            String theirs = neighbour.queueBoundTo(TRACE, "#");

            neighbour.keptOfFive(neighbour.queue());

            assertThat(neighbour.drain(theirs)).isEmpty();
            traces.expectNothing();
        }
    }

    @Test
    void turningItOffStopsTheCopies() throws Exception {
        client.publish(queue, "traced");
        traces.expect("traced");

        vhost.trace(false);

        client.publish(queue, "not traced");
        assertThat(client.drain(queue)).containsExactly("traced", "not traced");
        traces.expectNothing();
    }

    private void assertOrigin(Message trace, String user) {
        assertThat(trace.headers())
                .containsEntry("exchange_name", "amq.direct")
                .containsEntry("routing_keys", List.of("key"))
                .containsEntry("node", broker().nodeName())
                .containsEntry("vhost", vhost.name())
                .containsEntry("channel", 1)
                .containsEntry("user", user);
        assertThat(trace.headers().get("connection"))
                .asString()
                .matches("127\\.0\\.0\\.1:\\d+ -> 127\\.0\\.0\\.1:" + broker().port());
    }
}
