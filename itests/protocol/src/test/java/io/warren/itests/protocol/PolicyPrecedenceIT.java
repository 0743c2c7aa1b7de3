package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Http;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Arguments, policies and operator policies that set the same thing. */
class PolicyPrecedenceIT extends VirtualHostTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            # key,            argument, policy, operator, kept
            max-length,       2,        3,      ,         2
            max-length,       3,        2,      ,         2
            max-length,       ,         ,       2,        2
            max-length,       ,         3,      2,        2
            max-length,       ,         2,      3,        2
            max-length,       3,        ,       2,        2
            max-length,       1,        2,      3,        1
            max-length-bytes, 2,        3,      4,        2
            max-length-bytes, 4,        2,      3,        2
            max-length-bytes, 3,        4,      2,        2
            message-ttl,      0,        600000, 600000,   0
            message-ttl,      600000,   0,      600000,   0
            message-ttl,      600000,   600000, 0,        0
            """)
    void theLowestNumberWins(String key, Integer argument, Integer policy, Integer operator, int kept)
            throws Exception {
        String queue = client.queue(argument == null ? Map.of() : Map.of("x-" + key, argument));

        if (policy != null) {
            vhost.policy(Map.of(key, policy));
        }
        if (operator != null) {
            vhost.operatorPolicy(Map.of(key, operator));
        }

        client.publish(queue, numbers(5));
        client.awaitReady(queue, kept);
        assertThat(client.drain(queue)).hasSize(kept);
    }

    @Test
    void anOperatorsLowerExpiresWins() throws Exception {
        client.queue(Map.of("x-expires", 600_000));
        vhost.policy(Map.of("expires", 600_000));

        vhost.operatorPolicy(Map.of("expires", 50));

        eventually().until(() -> vhost.get("queues").isEmpty());
    }

    @Test
    void clearingEachLevelUncoversTheNext() throws Exception {
        String queue = client.queue(Map.of("x-max-length", 4));
        vhost.policy(Map.of("max-length", 3));
        vhost.operatorPolicy(Map.of("max-length", 1));
        assertThat(client.keptOfFive(queue)).isOne();

        vhost.operatorPolicy(Map.of("max-length", 2));
        assertThat(client.keptOfFive(queue)).isEqualTo(2);

        vhost.clearOperatorPolicy();
        assertThat(client.keptOfFive(queue)).isEqualTo(3);

        vhost.clearPolicy();
        assertThat(client.keptOfFive(queue)).isEqualTo(4);
    }

    @Test
    void anOperatorPolicyAddsToTheOrdinaryOne() throws Exception {
        String queue = client.queue();
        vhost.policy(Map.of("overflow", "reject-publish"));
        vhost.operatorPolicy(Map.of("max-length", 2));

        client.publish(queue, numbers(5));

        assertThat(client.drain(queue)).containsExactly("0", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dead-letter-exchange", "dead-letter-routing-key", "alternate-exchange"})
    void anOperatorPolicyCannotRedirectMessages(String key) {
        Http.Response answer = broker().management()
                .put(
                        vhost.pathOf(VirtualHost.OPERATOR_POLICIES, "p"),
                        Map.of("pattern", "", "definition", Map.of(key, "x")));

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.body()).contains(key);
    }

    @Test
    void deadLetterArgumentsWin() throws Exception {
        String dead = client.queue();
        String queue = client.queueDeadLetteringTo(dead, Map.of("x-max-length", 0));
        vhost.policy(Map.of("dead-letter-exchange", "amq.fanout", "dead-letter-routing-key", "elsewhere"));

        client.publish(queue, "body");

        assertThat(client.awaitMessage(dead).envelope().getExchange()).isEmpty();
    }

    @Test
    void aPolicyMaySupplyTheKeyForAnArgumentsExchange() throws Exception {
        String dead = client.queueBoundTo("amq.direct", "from the policy");
        String queue = client.queue(Map.of("x-dead-letter-exchange", "amq.direct", "x-max-length", 0));
        vhost.policy(Map.of("dead-letter-routing-key", "from the policy"));

        client.publish(queue, "body");

        assertThat(client.awaitMessage(dead).body()).isEqualTo("body");
    }

    @Test
    void theOverflowArgumentWins() throws Exception {
        String queue = client.queue(Map.of("x-overflow", "drop-head"));
        vhost.policy(Map.of("max-length", 1, "overflow", "reject-publish"));

        client.publish(queue, "old", "new");

        assertThat(client.drain(queue)).containsExactly("new");
    }

    @Test
    void theAlternateExchangeArgumentWins() throws Exception {
        String exchange = client.exchange("direct", Map.of("alternate-exchange", "amq.fanout"));
        String byArgument = client.queueBoundTo("amq.fanout", "");
        String byPolicy = client.queueBoundTo("amq.topic", "#");
        vhost.policy("p", exchange, 0, Map.of("alternate-exchange", "amq.topic"));

        client.publishTo(exchange, "unbound", "body");

        assertThat(client.drain(byArgument)).containsExactly("body");
        assertThat(client.drain(byPolicy)).isEmpty();
    }

    @Test
    void aRedeclareIsComparedWithTheArgumentsAlone() throws Exception {
        String queue = client.queue();
        vhost.policy(Map.of("max-length", 1));

        client.queueNamed(queue);

        client.refusalOf(ch -> ch.queueDeclare(queue, true, false, false, Map.of("x-max-length", 1)))
                .closesChannel(406, "queue.declare");
    }
}
