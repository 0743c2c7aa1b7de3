package io.warren.itests.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SingleActiveConsumerIT extends ProtocolTest {
    private String queue;

    @BeforeEach
    void declare() throws IOException {
        queue = client.queue(Map.of("x-single-active-consumer", true));
    }

    @Test
    void theFirstConsumerGetsEverythingUntilItCancels() throws Exception {
        Inbox first = Inbox.consumeNoAck(channel, queue);
        Inbox second = Inbox.consumeNoAck(channel, queue);

        client.publish(queue, "a", "b", "c");
        first.expect("a", "b", "c");
        first.cancel();
        client.publish(queue, "d", "e");

        second.expect("d", "e");
    }

    @Test
    void theOthersWaitEvenWhileTheActiveOneIsFull() throws Exception {
        channel.basicQos(1);
        Inbox active = Inbox.consume(channel, queue);
        Inbox waiting = Inbox.consume(channel, queue);

        client.publish(queue, "a", "b");

        active.expect("a");
        waiting.expectNothing();
        assertThat(channel.queueDeclarePassive(queue).getConsumerCount()).isEqualTo(2);
    }

    @Test
    void theSuccessorInheritsWhatAClosedChannelHeld() throws Exception {
        Channel leaving = client.newChannel();
        leaving.basicQos(1);
        Inbox active = Inbox.consume(leaving, queue);
        Inbox successor = Inbox.consume(channel, queue);
        client.publish(queue, "held", "ready");
        active.expect("held");

        leaving.close();

        assertThat(successor.expect("held", "ready"))
                .extracting(Message::redelivered)
                .containsExactly(true, false);
    }

    @Test
    void aWaitingConsumerThatLeavesChangesNothing() throws Exception {
        Inbox active = Inbox.consume(channel, queue);
        Inbox leaving = Inbox.consume(channel, queue);
        Inbox.consume(channel, queue);

        leaving.cancel();
        client.publish(queue, "a", "b");

        active.expect("a", "b");
    }
}
