package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.headers;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LengthLimitIT extends ProtocolTest {
    @Test
    void theOldestMessagesAreDropped() throws Exception {
        String queue = client.queue(Map.of("x-max-length", 2));
        client.publish(queue, "a", "b", "c", "d");

        assertThat(client.drain(queue)).containsExactly("c", "d");
    }

    @Test
    void theByteLimitCountsBodiesOnly() throws Exception {
        String queue = client.queue(Map.of("x-max-length-bytes", 6));
        client.publish(queue, headers(Map.of("padding", "x".repeat(50))), "a", "bb", "cc", "dddd");

        assertThat(client.drain(queue)).containsExactly("cc", "dddd");
    }

    @Test
    void aMessageAboveTheByteLimitEmptiesTheQueue() throws Exception {
        String queue = client.queue(Map.of("x-max-length-bytes", 3));
        client.publish(queue, "a", "too long");

        assertThat(client.drain(queue)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x-max-length", "x-max-length-bytes"})
    void onlyReadyMessagesCountAndTheLimitAppliesAgainAfterARequeue(String limit) throws Exception {
        String queue = client.queue(Map.of(limit, 2));
        client.publish(queue, "a");
        Message held = client.get(queue);
        client.publish(queue, "b", "c");
        client.awaitReady(queue, 2);

        client.requeue(held);

        assertThat(client.drain(queue)).containsExactly("b", "c");
    }

    @Test
    void aLimitOfZeroKeepsNothingButServesAWaitingConsumer() throws Exception {
        String queue = client.queue(Map.of("x-max-length", 0));
        client.publish(queue, "dropped");
        Inbox inbox = Inbox.consumeNoAck(channel, queue);
        client.publish(queue, "passed on");

        inbox.expect("passed on");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x-max-length", "x-max-length-bytes"})
    void rejectPublishNacksUntilThereIsRoom(String limit) throws Exception {
        String queue = client.queue(Map.of(limit, 2, "x-overflow", "reject-publish"));
        var confirms = new Confirms(channel);

        client.publish(queue, "a", "b", "c");
        client.get(queue);
        client.publish(queue, "d");

        assertThat(confirms.outcomes()).containsExactly("ack", "ack", "nack", "ack");
        assertThat(client.drain(queue)).containsExactly("b", "d");
    }

    @Test
    void oneFullQueueNacksAPublishThatOthersTake() throws Exception {
        String exchange = client.exchange("fanout");
        String roomy = client.queueBoundTo(exchange, "");
        channel.queueBind(client.queue(Map.of("x-max-length", 1, "x-overflow", "reject-publish")), exchange, "");
        var confirms = new Confirms(channel);

        client.publishTo(exchange, "", "a");
        client.publishTo(exchange, "", "b");

        assertThat(confirms.outcomes()).containsExactly("ack", "nack");
        assertThat(client.drain(roomy)).containsExactly("a", "b");
    }

    @Test
    void rejectPublishDeadLettersNothing() throws Exception {
        String dead = client.queue();
        String queue = client.queueDeadLetteringTo(dead, Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        client.publish(queue, "kept", "refused");

        assertThat(client.drain(queue)).containsExactly("kept");
        Inbox.consume(channel, dead).expectNothing();
    }

    @Test
    void rejectPublishDlxNacksAndDeadLettersTheNewMessage() throws Exception {
        String dead = client.queue();
        String queue = client.queueDeadLetteringTo(dead, Map.of("x-max-length", 1, "x-overflow", "reject-publish-dlx"));
        var confirms = new Confirms(channel);

        client.publish(queue, "kept", "refused");

        assertThat(confirms.outcomes()).containsExactly("ack", "nack");
        assertThat(client.drain(queue)).containsExactly("kept");
        Message refused = client.awaitMessage(dead);
        assertThat(refused.body()).isEqualTo("refused");
        assertThat(refused.deaths().get(0)).containsEntry("reason", "maxlen");
    }
}
