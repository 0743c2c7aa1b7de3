package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VirtualHostIT extends VirtualHostTest {
    @AutoClose
    private Client neighbour;

    @BeforeEach
    void connectElsewhere() throws Exception {
        neighbour = VirtualHost.create(broker()).connect();
    }

    @ParameterizedTest
    @CsvSource({
        "amq.direct, direct",
        "amq.fanout, fanout",
        "amq.topic, topic",
        "amq.headers, headers",
        "amq.match, headers"
    })
    void aNewVhostHasTheBuiltInExchanges(String exchange, String type) throws Exception {
        assertThat(client.exchangeExists(exchange)).isTrue();
        channel.exchangeDeclare(exchange, type, true);
    }

    @Test
    void objectsAreNotSeenFromAnotherVhost() throws Exception {
        String queue = neighbour.queue();

        assertThat(client.exchangeExists(neighbour.exchange("direct"))).isFalse();
        client.refusalOf(ch -> ch.basicGet(queue, true))
                .closesChannel(404)
                .saying("no queue '%s' in vhost '%s'", queue, vhost.name());
        channel.queueDelete(queue);
        assertThat(neighbour.queueExists(queue)).isTrue();
    }

    @Test
    void oneNameMeansAnotherQueueInEachVhost() throws Exception {
        channel.queueDeclare("q", false, true, false, Map.of("x-max-length", 9));
        channel.queueBind("q", "amq.fanout", "");
        neighbour.queueNamed("q");

        client.publishTo("amq.fanout", "", "ours");
        neighbour.publishTo("amq.fanout", "", "unroutable");
        neighbour.publish("q", "theirs");

        assertThat(neighbour.drain("q")).containsExactly("theirs");
        assertThat(client.drain("q")).containsExactly("ours");
    }

    @Test
    void deadLettersStayInTheirVhost() throws Exception {
        neighbour.queueNamed("dead");
        client.queueNamed("dead");

        client.publish(client.queueDeadLetteringTo("dead", Map.of("x-max-length", 0)), "ours");

        assertThat(client.awaitMessage("dead").body()).isEqualTo("ours");
        assertThat(neighbour.drain("dead")).isEmpty();
    }

    @Test
    void policiesStayInTheirVhost() throws Exception {
        String queue = neighbour.queue();

        vhost.policy(Map.of("max-length", 1));
        vhost.operatorPolicy(Map.of("max-length", 2));

        assertThat(neighbour.keptOfFive(queue)).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "with space", "100%", "größe"})
    void anyTextMakesAName(String name) throws Exception {
        try (Client there = new VirtualHost(broker(), unique(name)).create().connect()) {
            assertThat(there.keptOfFive(there.queue())).isEqualTo(5);
        }
    }

    @Test
    void deletingAVhostClosesItsConnectionsAndNoOthers() throws Exception {
        User user = vhost.newUser();
        awaitConnections(1);

        vhost.delete("vhosts");

        Refusal.awaitOn(client.connection()).closesConnection(320).mentioning(vhost.name());
        vhost.awaitRefusalOf(user).closesConnection(530).saying("vhost %s not found", vhost.name());
        assertThat(neighbour.exchangeExists("amq.direct")).isTrue();
    }

    @Test
    void aVhostMadeAgainIsBlank() throws Exception {
        User user = vhost.newUser();
        String queue = client.queueWith("old");
        String exchange = client.exchange("fanout");
        channel.queueBind(queue, "amq.fanout", "");
        vhost.policy(Map.of("max-length", 1));
        vhost.operatorPolicy(Map.of("max-length", 2));
        vhost.limit("max-queues", 1);
        vhost.delete("vhosts");
        Refusal.awaitOn(client.connection());

        try (Client again = vhost.create().connect()) {
            assertThat(again.exchangeExists(exchange)).isFalse();
            assertThat(again.queueExists(queue)).isFalse();
            again.queueNamed(queue);
            again.publishTo("amq.fanout", "", "unroutable");
            assertThat(again.drain(queue)).isEmpty();
            assertThat(again.keptOfFive(again.queue())).isEqualTo(5);
        }
        vhost.awaitRefusalOf(user).closesConnection(530);
    }
}
