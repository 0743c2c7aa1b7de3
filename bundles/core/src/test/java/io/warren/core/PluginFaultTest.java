package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.session.Outcome;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueType;
import io.warren.spi.routing.ExchangeType;
import io.warren.spi.routing.Router;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginFaultTest extends BrokerFixture {
    private volatile boolean broken;

    @ParameterizedTest
    @ValueSource(strings = {"publish", "flush"})
    void aQueueThatThrowsHarmsOnlyItself(String method) throws IOException {
        restart(Map.of("queue_shards", 1));
        node.plugins
                .queueTypes()
                .add(
                        "faulty",
                        Intercept.around(
                                QueueType.class,
                                node.classic,
                                "open",
                                (arguments, open) -> Intercept.before(
                                        Queue.class, (Queue) open.get(), method, this::throwIfBroken)));
        client.declareQueue("sound", QueueType.DEFAULT);
        client.declareQueue("faulty", "faulty");
        client.consume("faulty");
        broken = true;

        assertThat(client.publish("", "faulty")).isIn(Outcome.UNKNOWN, Outcome.REFUSED);
        assertThat(client.awaitEvents(1)).containsExactly("cancelled faulty");
        assertThat(client.publish("", "faulty")).isEqualTo(Outcome.REFUSED);
        assertThat(client.publish("", "sound")).isEqualTo(Outcome.ACCEPTED);
        assertThat(client.count("sound")).isOne();

        client.call(on -> on.deleteQueue("faulty", false, false));
        client.declareQueue("faulty", QueueType.DEFAULT);
        assertThat(client.count("faulty")).isZero();
    }

    @Test
    void persistentMessagesOutlastTheirQueueTypesAbsence() {
        client.declareQueue("q", QueueType.DEFAULT);
        client.publish("", "q");
        client.publish("", "q");

        node.plugins.queueTypes().remove(node.classic);
        node.broker.pluginsChanged();
        assertThat(client.publish("", "q")).isEqualTo(Outcome.REFUSED);
        assertRefused(ReplyCode.NOT_FOUND, () -> client.consume("q"));

        node.plugins.queueTypes().add(QueueType.DEFAULT, node.classic);
        node.broker.pluginsChanged();
        assertThat(client.count("q")).isEqualTo(2);
        client.consume("q");
        assertThat(client.awaitDeliveries(2)).containsExactly(0, 1);
    }

    @Test
    void anExchangeRefusesPublishesUntilItsTypeReturns() {
        bindQueueToTopicExchange();
        client.publish("x", "key");
        ExchangeType topic = node.plugins.exchangeTypes().find("topic");

        node.plugins.exchangeTypes().remove(topic);
        node.broker.pluginsChanged();
        assertRefused(ReplyCode.PRECONDITION_FAILED, () -> client.publish("x", "key"));

        node.plugins.exchangeTypes().add("topic", topic);
        node.broker.pluginsChanged();
        assertThat(client.publish("x", "key")).isEqualTo(Outcome.ACCEPTED);
        assertThat(client.count("q")).isEqualTo(2);
        assertThat(client.events).isEmpty();
    }

    @Test
    void aRouterThatThrowsRefusesThePublishInsteadOfReturningIt() {
        node.plugins
                .exchangeTypes()
                .add(
                        "topic",
                        Intercept.around(
                                ExchangeType.class,
                                node.plugins.exchangeTypes().find("topic"),
                                "newRouter",
                                (arguments, create) -> Intercept.before(
                                        Router.class, (Router<?>) create.get(), "route", this::throwIfBroken)));
        node.broker.pluginsChanged();
        bindQueueToTopicExchange();

        broken = true;
        assertRefused(ReplyCode.PRECONDITION_FAILED, () -> client.publish("x", "key"));

        broken = false;
        assertThat(client.publish("x", "key")).isEqualTo(Outcome.ACCEPTED);
        assertThat(client.count("q")).isOne();
        assertThat(client.events).isEmpty();
    }

    private void bindQueueToTopicExchange() {
        client.declareExchange("x", "topic", false);
        client.declareQueue("q", QueueType.DEFAULT);
        client.bind("x", Binding.Target.QUEUE, "q", "#");
    }

    private void throwIfBroken(Object[] arguments) {
        if (broken) {
            throw new IllegalStateException("a fault that the test planted");
        }
    }
}
