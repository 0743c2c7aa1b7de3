package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Envelope;
import io.warren.itests.protocol.support.ProtocolTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BindingIT extends ProtocolTest {
    @Test
    void aDirectExchangeRoutesByTheWholeKey() throws Exception {
        String exchange = client.exchange("direct");
        String first = client.queueBoundTo(exchange, "a.*");
        String second = client.queueBoundTo(exchange, "a.*");

        for (String key : List.of("a.*", "a.b", "A.*", "")) {
            client.publishTo(exchange, key, key);
        }

        assertThat(client.drain(first)).containsExactly("a.*");
        assertThat(client.drain(second)).containsExactly("a.*");
    }

    @Test
    void aFanoutExchangeIgnoresKeys() throws Exception {
        String exchange = client.exchange("fanout");
        String first = client.queueBoundTo(exchange, "one");
        String second = client.queueBoundTo(exchange, "two");

        client.publishTo(exchange, "three", "all");

        assertThat(client.drain(first)).containsExactly("all");
        assertThat(client.drain(second)).containsExactly("all");
    }

    @Test
    void bindingTwiceMakesOneBinding() throws Exception {
        String exchange = client.exchange("direct");
        String queue = client.queueBoundTo(exchange, "key");
        channel.queueBind(queue, exchange, "key");

        client.publishTo(exchange, "key", "bound");
        channel.queueUnbind(queue, exchange, "key");
        client.publishTo(exchange, "key", "unbound");

        assertThat(client.drain(queue)).containsExactly("bound");
    }

    @Test
    void bindingsThatDifferInArgumentsAreDistinct() throws Exception {
        String exchange = client.exchange("direct");
        String queue = client.queueBoundTo(exchange, "key", Map.of("n", 1));
        channel.queueBind(queue, exchange, "key", Map.of("n", 2));

        channel.queueUnbind(queue, exchange, "key", Map.of("n", 1));
        client.publishTo(exchange, "key", "one left");
        channel.queueUnbind(queue, exchange, "key", Map.of("n", 2));
        client.publishTo(exchange, "key", "none left");

        assertThat(client.drain(queue)).containsExactly("one left");
    }

    @Test
    void bindingNeedsBothEnds() throws Exception {
        String queue = client.queue();

        client.refusalOf(ch -> ch.queueBind("missing", "amq.direct", ""))
                .closesChannel(404, "queue.bind")
                .saying("no queue 'missing' in vhost '/'");
        client.refusalOf(ch -> ch.queueBind(queue, "missing", ""))
                .closesChannel(404, "queue.bind")
                .saying("no exchange 'missing' in vhost '/'");
        client.refusalOf(ch -> ch.exchangeBind("missing", "amq.direct", ""))
                .closesChannel(404, "exchange.bind")
                .saying("no exchange 'missing' in vhost '/'");
    }

    @Test
    void unbindingSucceedsWhateverIsMissing() throws Exception {
        String queue = client.queue();

        channel.queueUnbind(queue, "amq.direct", "never bound");
        channel.queueUnbind(queue, "missing", "");
        channel.queueUnbind("missing", "amq.direct", "");
        channel.exchangeUnbind("missing", "amq.direct", "");

        assertThat(channel.isOpen()).isTrue();
    }

    @Test
    void aRedeclaredQueueOrExchangeStartsWithNoBindings() throws Exception {
        String kept = client.exchange("fanout");
        String replaced = client.exchange("fanout");
        String queue = client.queueBoundTo(kept, "");
        channel.queueDelete(queue);
        channel.queueDeclare(queue, true, false, false, null);
        channel.queueBind(queue, replaced, "");
        channel.exchangeDelete(replaced);
        channel.exchangeDeclare(replaced, "fanout", true);

        client.publishTo(kept, "", "to the old queue");
        client.publishTo(replaced, "", "from the old exchange");

        assertThat(client.drain(queue)).isEmpty();
    }

    @Test
    void exchangeBindingsKeepTheOriginalExchangeAndKeyUntilUnbound() throws Exception {
        String source = client.exchange("topic");
        String destination = client.exchange("direct");
        channel.exchangeBind(destination, source, "a.*");
        String queue = client.queueBoundTo(destination, "a.b");

        client.publishTo(source, "a.c", "stopped at the second exchange");
        client.publishTo(source, "a.b", "through");
        channel.exchangeUnbind(destination, source, "a.*");
        client.publishTo(source, "a.b", "unbound");

        Envelope envelope = client.get(queue).envelope();
        assertThat(envelope.getExchange()).isEqualTo(source);
        assertThat(envelope.getRoutingKey()).isEqualTo("a.b");
        assertThat(client.drain(queue)).isEmpty();
    }

    @Test
    void aQueueGetsOneCopyThroughCyclesAndSeveralRoutes() throws Exception {
        String first = client.exchange("fanout");
        String second = client.exchange("fanout");
        channel.exchangeBind(second, first, "");
        channel.exchangeBind(first, second, "");
        channel.exchangeBind(first, first, "");
        String queue = client.queueBoundTo(first, "");
        channel.queueBind(queue, second, "");

        client.publishTo(first, "", "once");

        assertThat(client.drain(queue)).containsExactly("once");
    }

    @Test
    void aDurableQueueMayBeBoundToATransientExchange() throws Exception {
        String exchange = unique("transient");
        channel.exchangeDeclare(exchange, "fanout", false);
        String queue = client.queueBoundTo(exchange, "");

        client.publishTo(exchange, "", "routed");

        assertThat(client.drain(queue)).containsExactly("routed");
    }

    @Test
    void anEmptyNameAndKeyBindTheLastDeclaredQueueByItsName() throws Exception {
        String exchange = client.exchange("direct");
        String queue = client.queue();
        channel.queueBind("", exchange, "");

        client.publishTo(exchange, queue, "by name");
        client.publishTo(exchange, "", "by empty key");

        assertThat(client.drain(queue)).containsExactly("by name");
    }
}
