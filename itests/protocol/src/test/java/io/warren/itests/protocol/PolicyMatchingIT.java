package io.warren.itests.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Http;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which policy an object gets. */
class PolicyMatchingIT extends VirtualHostTest {
    private static final Map<String, Object> ONE = Map.of("max-length", 1);
    private static final Map<String, Object> TWO = Map.of("max-length", 2);

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            jobs;              old.jobs.eu;  old.job
            ^jobs$;            jobs;         jobs2
            ^(?!amq\\.|keep);  work;         keep.work
            ^(?=.*eu).*us;     us.eu;        us.asia
            (?<!\\.dead)$;     work;         work.dead
            (?i)^JOBS;         jobs;         work
            ^q\\d{2}$;         q42;          q421
            ^[[:digit:]]+$;    42;           dig
            """)
    void aPatternIsSearchedForInTheName(String pattern, String matching, String other) throws Exception {
        client.queueNamed(matching);
        client.queueNamed(other);

        vhost.policy("p", pattern, 0, ONE);

        assertThat(client.keptOfFive(matching)).isOne();
        assertThat(client.keptOfFive(other)).isEqualTo(5);
    }

    @Test
    void aPolicyReachesQueuesDeclaredLaterOfAnyLifetime() throws Exception {
        vhost.policy(ONE);

        assertThat(client.keptOfFive(client.queue())).isOne();
        assertThat(client.keptOfFive(channel.queueDeclare().getQueue())).isOne();
    }

    @Test
    void aNewPatternMovesThePolicy() throws Exception {
        client.queueNamed("left");
        client.queueNamed("right");
        vhost.policy("p", "left", 0, ONE);

        vhost.policy("p", "right", 0, ONE);

        assertThat(client.keptOfFive("left")).isEqualTo(5);
        assertThat(client.keptOfFive("right")).isOne();
    }

    @Test
    void theHighestPriorityAppliesAndTheNextTakesOverFromIt() throws Exception {
        String queue = client.queue();
        vhost.policy("middle", queue, 0, TWO);
        vhost.policy("high", queue, 7, Map.of("max-length", 3));
        vhost.policy("low", queue, -1, ONE);
        assertThat(client.keptOfFive(queue)).isEqualTo(3);

        vhost.delete(VirtualHost.POLICIES, "high");
        assertThat(client.keptOfFive(queue)).isEqualTo(2);

        vhost.policy("low", queue, 1, ONE);
        assertThat(client.keptOfFive(queue)).isOne();
    }

    @Test
    void policiesAreNotMerged() throws Exception {
        String queue = client.queue();
        vhost.policy("low", queue, 0, ONE);

        vhost.policy("high", queue, 1, Map.of("message-ttl", 600_000));

        assertThat(client.keptOfFive(queue)).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"all, 1, 1", "queues, 1, 0", "exchanges, 5, 1"})
    void applyToChoosesBetweenAQueueAndAnExchangeOfOneName(String applyTo, int kept, int rerouted) throws Exception {
        String spare = client.queueBoundTo("amq.fanout", "");
        client.queueNamed("both");
        channel.exchangeDeclare("both", "direct");
        var definition = Map.of("max-length", 1, "alternate-exchange", "amq.fanout");

        vhost.put(VirtualHost.POLICIES, Map.of("pattern", "both", "apply-to", applyTo, "definition", definition), "p");

        client.publishTo("both", "unbound", "body");
        assertThat(client.drain(spare)).hasSize(rerouted);
        assertThat(client.keptOfFive("both")).isEqualTo(kept);
    }

    @Test
    void aPolicyForExchangesDoesNotHideOneForQueues() throws Exception {
        String queue = client.queue();
        vhost.policy(ONE);

        vhost.put(VirtualHost.POLICIES, """
                {"pattern": "", "apply-to": "exchanges", "priority": 9, "definition": {"alternate-exchange": "x"}}""", "p");

        assertThat(client.keptOfFive(queue)).isOne();
    }

    @Test
    void theDefaultExchangeTakesNoPolicy() throws Exception {
        String spare = client.queueBoundTo("amq.fanout", "");
        var returns = client.returns();
        vhost.policy(Map.of("alternate-exchange", "amq.fanout"));

        client.publishMandatory("", "no such queue", "returned");
        client.publishTo("amq.direct", "unbound", "rerouted");

        assertThat(returns.next().getBody()).asString().isEqualTo("returned");
        assertThat(client.drain(spare)).containsExactly("rerouted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'pattern': '(', 'definition': {'max-length': 3}}",
                "{'definition': {'max-length': 3}}",
                "{'pattern': ''}",
                "{'pattern': '', 'definition': {}}",
                "{'pattern': '', 'definition': {'max-length': 3}, 'apply-to': 'bindings'}",
                "{'pattern': '', 'definition': {'max-length': 3}, 'priority': 'high'}",
                "{'pattern': '', 'definition': {'max-length': 3, 'max-lenght': 3}}",
                "{'pattern': '', 'definition': {'x-max-length': 3}}",
                "{'pattern': '', 'definition': {'max-priority': 3}}",
                "{'pattern': '', 'definition': {'max-length': -1}}",
                "{'pattern': '', 'definition': {'max-length': '3'}}",
                "{'pattern': '', 'definition': {'max-length': 2.5}}",
                "{'pattern': '', 'definition': {'max-length-bytes': -1}}",
                "{'pattern': '', 'definition': {'message-ttl': -1}}",
                "{'pattern': '', 'definition': {'expires': 0}}",
                "{'pattern': '', 'definition': {'delivery-limit': 'few'}}",
                "{'pattern': '', 'definition': {'overflow': 'drop-tail'}}",
                "{'pattern': '', 'definition': {'queue-mode': 'eager'}}",
                "{'pattern': '', 'definition': {'dead-letter-exchange': 1}}",
                "{'pattern': '', 'definition': {'dead-letter-routing-key': 1}}",
                "{'pattern': '', 'definition': {'alternate-exchange': 1}}"
            })
    void anInvalidPolicyIsRefusedAndTheOldOneStays(String body) throws Exception {
        String queue = client.queue();
        vhost.policy("p", queue, 0, ONE);

        Http.Response answer =
                broker().management().put(vhost.pathOf(VirtualHost.POLICIES, "p"), body.replace('\'', '"'));

        assertThat(answer.status()).as(answer.body()).isEqualTo(400);
        assertThat(answer.json().path("error").asText()).isEqualTo("bad_request");
        assertThat(client.keptOfFive(queue)).isOne();
    }
}
