package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Return;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.ProtocolTest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AlternateExchangeIT extends ProtocolTest {
    @Test
    void takesOnlyWhatTheExchangeCouldNotRouteAndNothingIsReturned() throws Exception {
        String alternate = client.exchange("fanout");
        String exchange = exchangeFallingBackTo(alternate);
        String routed = client.queueBoundTo(exchange, "known");
        String leftovers = client.queueBoundTo(alternate, "");
        Events<Return> returns = client.returns();

        client.publishMandatory(exchange, "known", "routed");
        client.publishMandatory(exchange, "unknown", "left over");

        assertThat(client.drain(routed)).containsExactly("routed");
        assertThat(client.drain(leftovers)).containsExactly("left over");
        returns.expectNothing();
    }

    @Test
    void alternatesFormChains() throws Exception {
        String last = client.exchange("direct");
        String first = exchangeFallingBackTo(exchangeFallingBackTo(last));
        String queue = client.queueBoundTo(last, "key");

        client.publishTo(first, "key", "far");

        assertThat(client.get(queue).envelope().getExchange()).isEqualTo(first);
    }

    @Test
    void aCycleOfAlternatesEndsInAReturn() throws Exception {
        String first = unique("exchange");
        channel.exchangeDeclare(
                first, "direct", true, false, Map.of("alternate-exchange", exchangeFallingBackTo(first)));
        Events<Return> returns = client.returns();

        client.publishMandatory(first, "key", "round");

        assertThat(returns.next().getBody()).asString().isEqualTo("round");
    }

    @Test
    void aMissingAlternateIsNoErrorAndWorksOnceDeclared() throws Exception {
        String alternate = unique("later");
        String exchange = exchangeFallingBackTo(alternate);
        client.publishTo(exchange, "key", "too early");
        channel.exchangeDeclare(alternate, "fanout");
        String queue = client.queueBoundTo(alternate, "");

        client.publishTo(exchange, "key", "in time");

        assertThat(client.drain(queue)).containsExactly("in time");
    }

    private String exchangeFallingBackTo(String alternate) throws IOException {
        return client.exchange("direct", Map.of("alternate-exchange", alternate));
    }
}
