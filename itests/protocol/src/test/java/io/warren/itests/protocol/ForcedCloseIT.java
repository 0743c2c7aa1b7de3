package io.warren.itests.protocol;

import static io.warren.itests.harness.Http.path;
import static io.warren.itests.protocol.support.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Recoverable;
import com.rabbitmq.client.RecoveryListener;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.VirtualHostTest;
import org.junit.jupiter.api.Test;

/** An administrator closes a connection. */
class ForcedCloseIT extends VirtualHostTest {
    @Test
    void theClientIsToldTheReason() throws Exception {
        broker().management()
                .withHeader("X-Reason", "maintenance")
                .delete(onlyConnection())
                .ok();

        Refusal.awaitOn(client.connection()).closesConnection(320).saying("maintenance");
        awaitConnections(0);
    }

    @Test
    void whatTheConnectionHeldIsReleasedAndOthersCarryOn() throws Exception {
        String connection = onlyConnection();
        String exclusive = channel.queueDeclare().getQueue();
        String queue = client.queueWith("held");
        client.get(queue);

        try (Client other = vhost.connect()) {
            broker().management().delete(connection).ok();

            Refusal.awaitOn(client.connection()).closesConnection(320).saying("Closed via management plugin");
            assertThat(other.awaitMessage(queue).redelivered()).isTrue();
            eventually()
                    .until(() -> !vhost.get("queues").findValuesAsText("name").contains(exclusive));
        }
    }

    @Test
    void aRecoveringClientReconnectsAndRedeclares() throws Exception {
        client.disconnect();
        awaitConnections(0);
        ConnectionFactory factory = broker().connectionFactory();
        factory.setVirtualHost(vhost.name());
        factory.setAutomaticRecoveryEnabled(true);
        factory.setNetworkRecoveryInterval(50);
        try (var recovering = new Client(factory)) {
            String queue = recovering.channel().queueDeclare().getQueue();
            recovering.channel().queueBind(queue, "amq.fanout", "");
            Inbox inbox = Inbox.consumeNoAck(recovering.channel(), queue);
            var recovered = new Events<Recoverable>();
            ((Recoverable) recovering.connection()).addRecoveryListener(new RecoveryListener() {
                @Override
                public void handleRecoveryStarted(Recoverable connection) {}

                @Override
                public void handleRecovery(Recoverable connection) {
                    recovered.add(connection);
                }
            });

            broker().management().delete(onlyConnection()).ok();

            recovered.next();
            recovering.publishTo("amq.fanout", "", "again");
            inbox.expect("again");
        }
    }

    private String onlyConnection() {
        return path(
                "/api/connections/%s", awaitConnections(1).get(0).path("name").asText());
    }
}
