package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.http.client.Client;
import com.rabbitmq.http.client.ClientParameters;
import com.rabbitmq.http.client.GetAckMode;
import com.rabbitmq.http.client.GetEncoding;
import com.rabbitmq.http.client.domain.BindingInfo;
import com.rabbitmq.http.client.domain.ChannelInfo;
import com.rabbitmq.http.client.domain.ConnectionInfo;
import com.rabbitmq.http.client.domain.DetailsParameters;
import com.rabbitmq.http.client.domain.ExchangeInfo;
import com.rabbitmq.http.client.domain.InboundMessage;
import com.rabbitmq.http.client.domain.OutboundMessage;
import com.rabbitmq.http.client.domain.PolicyInfo;
import com.rabbitmq.http.client.domain.QueryParameters;
import com.rabbitmq.http.client.domain.QueueInfo;
import com.rabbitmq.http.client.domain.TopicPermissions;
import com.rabbitmq.http.client.domain.UserPermissions;
import io.warren.itests.harness.Http;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** RabbitMQ's own Java client of the HTTP API. */
class JavaClientIT extends InOwnHost {
    private Client client;

    @BeforeEach
    void createClient() throws Exception {
        client = new Client(new ClientParameters()
                .url(broker.managementUri() + "/api/")
                .username("guest")
                .password("guest"));
    }

    @Test
    void itReadsTheNode() {
        assertThat(client.getOverview().getNode()).isEqualTo(broker.nodeName());
        assertThat(client.getNodes()).hasSize(1);
        assertThat(client.getNode(broker.nodeName()).getMemoryUsed()).isPositive();
        assertThat(client.whoAmI().getTags()).containsExactly("administrator");
        assertThat(client.getClusterName().getName())
                .isEqualTo(client.getOverview().getClusterName());
        assertThat(client.getExtensions()).isEmpty();
        assertThat(client.getFeatureFlags()).isEmpty();
        assertThat(client.alivenessTest(host)).isTrue();
        client.healthCheckClusterAlarms();
        client.healthCheckPortListener(broker.port());
        client.healthCheckVirtualHosts();
    }

    @Test
    void itManagesTopologyAndMessages() {
        client.declareExchange(host, "x", new ExchangeInfo("topic", true, false));
        client.declareQueue(host, "q", new QueueInfo(true, false, false, Map.of("x-max-length", 9)));
        client.bindQueue(host, "q", "x", "key");
        client.declarePolicy(host, "p", new PolicyInfo("^q", 1, "queues", Map.of("expires", 600_000)));
        assertThat(client.publish(
                        host, "x", "key", new OutboundMessage().payload("hello").properties(Map.of("type", "t"))))
                .isTrue();

        QueueInfo queue = client.getQueue(
                host, "q", new DetailsParameters().lengths(60, 5).messageRates(60, 5));
        assertThat(queue.getMessagesReady()).isEqualTo(1);
        assertThat(queue.getMessagesDetails().getAverage()).isEqualTo(1);
        assertThat(queue.getPolicy()).isEqualTo("p");
        assertThat(client.getQueues(
                                host,
                                new QueryParameters()
                                        .name("^q", true)
                                        .pagination()
                                        .pageSize(5)
                                        .query())
                        .getItemsAsList())
                .hasSize(1);
        assertThat(client.getBindingsBySource(host, "x"))
                .extracting(BindingInfo::getDestination)
                .containsExactly("q");
        assertThat(client.getDefinitions().getQueues())
                .anyMatch(exported -> exported.getVhost().equals(host));
        assertThat(client.get(host, "q", 2, GetAckMode.NACK_REQUEUE_TRUE, GetEncoding.AUTO))
                .extracting(InboundMessage::getPayload)
                .containsExactly("hello");

        client.unbindQueue(host, "q", "x", "key");
        assertThat(client.getQueueBindingsBetween(host, "x", "q")).isEmpty();
        client.deleteQueue(host, "q");
        client.deleteExchange(host, "x");
        assertThat(client.getQueue(host, "q")).isNull();
        assertThat(client.getExchanges(host))
                .extracting(ExchangeInfo::getName)
                .contains("amq.topic")
                .doesNotContain("x");
    }

    @Test
    void itManagesUsersAndLimits() {
        client.createUser(id, "first".toCharArray(), List.of("monitoring"));
        client.updatePermissions(host, id, new UserPermissions("r", "w", "c"));
        client.updateTopicPermissions(host, id, new TopicPermissions("amq.topic", "r", "w"));
        client.limitUserMaxConnections(id, 3);
        client.limitMaxNumberOfQueues(host, 4);
        client.createVhost(host, false, "described", "one", "two");

        assertThat(client.getUser(id).getTags()).containsExactly("monitoring");
        assertThat(client.getPermissions(host, id).getWrite()).isEqualTo("w");
        assertThat(client.getTopicPermissions(host, id))
                .extracting(TopicPermissions::getExchange)
                .containsExactly("amq.topic");
        assertThat(client.getUserLimits(id).getMaxConnections()).isEqualTo(3);
        assertThat(client.getVhostLimits(host).getMaxQueues()).isEqualTo(4);
        assertThat(client.getVhost(host).getTags()).containsExactly("one", "two");
        client.deleteUser(id);
        assertThat(client.getUser(id)).isNull();
    }

    @Test
    void itSeesAndClosesClients() throws Exception {
        Connection connection = connect("guest", "guest");
        Channel channel = connection.createChannel();
        channel.basicQos(7);
        String queue = channel.queueDeclare().getQueue();
        channel.basicConsume(queue, false, "tag", (tag, delivery) -> {}, tag -> {});

        String name = get("/api/vhosts/{v}/connections").at("/0/name").asText();
        ConnectionInfo seen = client.getConnection(name);
        assertThat(seen.getClientProperties().getConnectionName()).isEqualTo("client " + id);
        assertThat(seen.getPort()).isEqualTo(broker.port());
        assertThat(client.getConnectionsOfUser("guest"))
                .anyMatch(ofUser -> ofUser.getName().equals(name));
        assertThat(client.getChannels(name))
                .extracting(ChannelInfo::getPrefetchCount)
                .containsExactly(7);
        assertThat(client.getChannel(name + " (1)").getConsumerCount()).isEqualTo(1);
        assertThat(get(Http.path("/api/channels/%s", name + " (1)")).findValuesAsText("consumer_tag"))
                .containsExactly("tag");
        assertThat(client.getConsumers(host).get(0).getQueueDetails().getName()).isEqualTo(queue);
        assertThat(client.getQueue(host, queue).getConsumerDetails()).hasSize(1);

        client.closeConnection(name, "enough");
        await().until(() -> !connection.isOpen());
        assertThat(connection.getCloseReason()).hasMessageContaining("enough");
    }
}
