package io.warren.itests.definitions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Http;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** The definitions in {@code shop.json}, and what a broker that has them must do. */
final class Shop {
    static final Path FILE = Path.of("src/test/resources/shop.json").toAbsolutePath();

    private Shop() {}

    static Http admin(Broker broker) {
        return broker.management().as("admin", "secret");
    }

    static Connection connect(Broker broker, String user, String password) throws IOException, TimeoutException {
        ConnectionFactory factory = broker.connectionFactory();
        factory.setUsername(user);
        factory.setPassword(password);
        factory.setVirtualHost("shop");
        return factory.newConnection();
    }

    /** Logs in by each hash algorithm, and sends messages along a binding into a queue that an operator policy limits. */
    static void assertOpen(Broker broker) throws Exception {
        connect(broker, "old", "test12").close();
        connect(broker, "long", "test12").close();
        try (Connection connection = connect(broker, "ann", "test12")) {
            Channel channel = connection.createChannel();
            channel.confirmSelect();
            for (String body : List.of("1", "2", "3")) {
                channel.basicPublish("events", "order.new", null, body.getBytes(UTF_8));
            }
            channel.waitForConfirmsOrDie();
            assertThat(channel.basicGet("orders", true).getBody()).asString().isEqualTo("2");
            assertThatThrownBy(() -> {
                        channel.basicPublish("events", "refund", null, new byte[0]);
                        channel.waitForConfirmsOrDie();
                    })
                    .hasMessageContaining("ACCESS_REFUSED");
        }
    }
}
