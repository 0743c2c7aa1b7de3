package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.unique;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.ProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExchangeIT extends ProtocolTest {
    @ParameterizedTest
    @CsvSource({
        "amq.direct, direct, false",
        "amq.fanout, fanout, false",
        "amq.topic, topic, false",
        "amq.headers, headers, false",
        "amq.match, headers, false",
        "amq.rabbitmq.trace, topic, true"
    })
    void aBuiltInExchangeCanBeRedeclaredButNotDeleted(String name, String type, boolean internal) throws Exception {
        channel.exchangeDeclarePassive(name);
        channel.exchangeDeclare(name, type, true, false, internal, null);

        client.refusalOf(ch -> ch.exchangeDelete(name)).closesChannel(403, "exchange.delete");
    }

    @Test
    void theDefaultExchangeCannotBeDeclaredDeletedBoundOrUnbound() throws Exception {
        String queue = client.queue();

        expectNotPermitted("exchange.declare", ch -> ch.exchangeDeclare("", "direct", true));
        expectNotPermitted("exchange.declare", ch -> ch.exchangeDeclarePassive(""));
        expectNotPermitted("exchange.delete", ch -> ch.exchangeDelete(""));
        expectNotPermitted("queue.bind", ch -> ch.queueBind(queue, "", "key"));
        expectNotPermitted("queue.unbind", ch -> ch.queueUnbind(queue, "", queue));
        expectNotPermitted("exchange.bind", ch -> ch.exchangeBind("", "amq.direct", "key"));
        expectNotPermitted("exchange.bind", ch -> ch.exchangeBind("amq.direct", "", "key"));
        expectNotPermitted("exchange.unbind", ch -> ch.exchangeUnbind("amq.direct", "", "key"));
    }

    @Test
    void theAmqPrefixIsReserved() throws Exception {
        client.refusalOf(ch -> ch.exchangeDeclare("amq.x", "direct"))
                .closesChannel(403, "exchange.declare")
                .saying("exchange name 'amq.x' contains reserved prefix 'amq.*'");
    }

    @Test
    void lineBreaksAreRemovedFromTheName() throws Exception {
        String name = unique("exchange");
        channel.exchangeDeclare("\r" + name + "\n.end", "direct");

        assertThat(client.exchangeExists(name + ".end")).isTrue();
    }

    @Test
    void anUnknownTypeClosesTheConnection() throws Exception {
        client.refusalOf(ch -> ch.exchangeDeclare(unique("exchange"), "sideways"))
                .closesConnection(503, "exchange.declare")
                .mentioning("exchange type 'sideways'");
    }

    @Test
    void aPassiveDeclareOfAMissingExchangeIsNotFound() throws Exception {
        client.refusalOf(ch -> ch.exchangeDeclarePassive("missing"))
                .closesChannel(404, "exchange.declare")
                .saying("no exchange 'missing' in vhost '/'");
    }

    @ParameterizedTest
    @CsvSource({
        "fanout, true, false, false, type, fanout, direct",
        "direct, false, false, false, durable, false, true",
        "direct, true, true, false, auto_delete, true, false",
        "direct, true, false, true, internal, true, false"
    })
    void aRedeclareMustMatch(
            String type,
            boolean durable,
            boolean autoDelete,
            boolean internal,
            String field,
            String received,
            String current)
            throws Exception {
        String exchange = client.exchange("direct");

        client.refusalOf(ch -> ch.exchangeDeclare(exchange, type, durable, autoDelete, internal, null))
                .closesChannel(406, "exchange.declare")
                .saying(
                        "inequivalent arg '%s' for exchange '%s' in vhost '/': received '%s' but current is '%s'",
                        field, exchange, received, current);
    }

    @Test
    void aRedeclareComparesTheAlternateExchangeAndNoOtherArgument() throws Exception {
        String exchange = client.exchange("direct", Map.of("alternate-exchange", "a", "x-colour", "red"));
        channel.exchangeDeclare(exchange, "direct", true, false, Map.of("alternate-exchange", "a", "x-colour", "blue"));

        for (Map<String, Object> different :
                List.<Map<String, Object>>of(Map.of("alternate-exchange", "b"), Map.of())) {
            client.refusalOf(ch -> ch.exchangeDeclare(exchange, "direct", true, false, different))
                    .closesChannel(406, "exchange.declare")
                    .startingWith("inequivalent arg 'alternate-exchange' for exchange '%s' in vhost '/'", exchange);
        }
    }

    @Test
    void deletingAMissingExchangeSucceeds() throws Exception {
        assertThat(channel.exchangeDelete(unique("missing"))).isNotNull();
    }

    @Test
    void onlyBindingsFromAnExchangePutItInUse() throws Exception {
        String source = client.exchange("fanout");
        String destination = client.exchange("fanout");
        channel.exchangeBind(destination, source, "");

        client.refusalOf(ch -> ch.exchangeDelete(source, true))
                .closesChannel(406, "exchange.delete")
                .saying("exchange '%s' in vhost '/' in use", source);
        channel.exchangeDelete(destination, true);
        channel.exchangeDelete(source, true);
        assertThat(client.exchangeExists(source)).isFalse();
    }

    @Test
    void publishingToAMissingExchangeIsNotFound() throws Exception {
        client.refusalOf(ch -> ch.basicPublish("missing", "", null, utf8("lost")))
                .closesChannel(404, "basic.publish")
                .saying("no exchange 'missing' in vhost '/'");
    }

    @Test
    void publishingToAnExchangeThatWasJustDeletedIsNotFound() throws Exception {
        String exchange = client.exchange("fanout");
        client.publishTo(exchange, "", "in time");
        channel.exchangeDelete(exchange);

        Refusal.of(channel, ch -> client.publishTo(exchange, "", "too late")).closesChannel(404, "basic.publish");
    }

    @Test
    void anInternalExchangeIsReachedOnlyThroughBindings() throws Exception {
        String front = client.exchange("fanout");
        String internal = unique("internal");
        channel.exchangeDeclare(internal, "fanout", false, false, true, null);
        channel.exchangeBind(internal, front, "");
        String queue = client.queueBoundTo(internal, "");

        client.refusalOf(ch -> ch.basicPublish(internal, "", null, utf8("direct")))
                .closesChannel(403, "basic.publish");
        client.publishTo(front, "", "indirect");

        assertThat(client.drain(queue)).containsExactly("indirect");
    }

    @Test
    void anAutoDeleteExchangeGoesWithItsLastOutgoingBinding() throws Exception {
        String exchange = autoDeleteExchange();
        String first = client.queueBoundTo(exchange, "");
        String second = client.queueBoundTo(exchange, "");

        channel.queueUnbind(first, exchange, "");
        assertThat(client.exchangeExists(exchange)).isTrue();
        channel.queueUnbind(second, exchange, "");
        assertThat(client.exchangeExists(exchange)).isFalse();
    }

    @Test
    void anAutoDeleteExchangeOutlivesItsIncomingBindings() throws Exception {
        String exchange = autoDeleteExchange();
        String source = client.exchange("fanout");
        channel.exchangeBind(exchange, source, "");
        channel.exchangeDelete(source);

        assertThat(client.exchangeExists(exchange)).isTrue();
    }

    @Test
    void autoDeletionCascadesBeforeTheReply() throws Exception {
        String far = autoDeleteExchange();
        String near = autoDeleteExchange();
        channel.exchangeBind(near, far, "");
        channel.queueDelete(client.queueBoundTo(near, ""));

        assertThat(client.exchangeExists(far)).isFalse();
        assertThat(client.exchangeExists(near)).isFalse();
    }

    private String autoDeleteExchange() throws IOException {
        String exchange = unique("auto-delete");
        channel.exchangeDeclare(exchange, "fanout", false, true, null);
        return exchange;
    }

    private void expectNotPermitted(String method, Refusal.Action action) throws Exception {
        client.refusalOf(action).closesChannel(403, method).saying("operation not permitted on the default exchange");
    }
}
