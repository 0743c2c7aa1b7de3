package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.properties;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PriorityIT extends ProtocolTest {
    private String queue;

    @BeforeEach
    void declare() throws IOException {
        queue = client.queue(Map.of("x-max-priority", 5));
    }

    @Test
    void theHighestGoesFirstAndEqualsKeepTheirOrder() throws Exception {
        publish(1, "low 1");
        publish(5, "high 1");
        publish(3, "middle");
        publish(5, "high 2");
        publish(1, "low 2");

        Inbox.consumeNoAck(channel, queue).expect("high 1", "high 2", "middle", "low 1", "low 2");
    }

    @Test
    void noPriorityCountsAsZero() throws Exception {
        publish(0, "zero 1");
        client.publish(queue, "none");
        publish(0, "zero 2");
        publish(1, "one");

        assertThat(client.drain(queue)).containsExactly("one", "zero 1", "none", "zero 2");
    }

    @Test
    void aPriorityAboveTheMaximumCountsAsTheMaximumAndIsUnchanged() throws Exception {
        publish(4, "four");
        publish(5, "five");
        publish(200, "two hundred");

        assertThat(client.drainMessages(queue))
                .extracting(message -> message.properties().getPriority())
                .containsExactly(5, 200, 4);
    }

    @Test
    void aRequeuedMessageReturnsToItsPlaceWithinItsPriority() throws Exception {
        publish(3, "middle 1");
        publish(3, "middle 2");
        publish(1, "low");
        Message held = client.get(queue);
        publish(5, "high");

        client.requeue(held);

        assertThat(client.drain(queue)).containsExactly("high", "middle 1", "middle 2", "low");
    }

    @Test
    void aNewHighPriorityOvertakesWhatWaitsForPrefetch() throws Exception {
        channel.basicQos(1);
        publish(1, "low 1");
        publish(1, "low 2");
        Inbox inbox = Inbox.consume(channel, queue);
        Message first = inbox.next();
        publish(5, "high");
        client.awaitReady(queue, 2);

        client.ack(first);

        inbox.expect("high");
    }

    @Test
    void anOrdinaryQueueIgnoresPriorities() throws Exception {
        queue = client.queue();
        publish(1, "first");
        publish(5, "second");

        assertThat(client.drain(queue)).containsExactly("first", "second");
    }

    private void publish(int priority, String body) throws IOException {
        client.publish(queue, properties().priority(priority), body);
    }
}
