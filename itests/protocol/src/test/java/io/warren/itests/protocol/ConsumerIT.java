package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Method;
import io.warren.itests.protocol.support.Frame;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.RawProtocolTest;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsumerIT extends RawProtocolTest {
    @Test
    void generatedTagsAreUrlSafe() throws Exception {
        assertThat(Inbox.consume(channel, client.queue()).tag()).matches("amq\\.ctag-[\\w-]{22}");
    }

    @Test
    void consumersTakeTurns() throws Exception {
        String queue = client.queue();
        Inbox first = Inbox.consume(channel, queue);
        Inbox second = Inbox.consume(client.newChannel(), queue);

        client.publish(queue, numbers(6));

        first.expect("0", "2", "4");
        second.expect("1", "3", "5");
    }

    @Test
    void aCancelledConsumerGetsNoMore() throws Exception {
        String queue = client.queue();
        Inbox.consumeNoAck(channel, queue).cancel();

        client.publish(queue, "stays");

        assertThat(client.drain(queue)).containsExactly("stays");
    }

    @Test
    void cancellingANoAckConsumerInFullFlowLosesNothing() throws Exception {
        String queue = client.queueWith(numbers(3000));
        raw.open();
        raw.send(
                Frame.method(
                        1,
                        new AMQP.Basic.Consume.Builder()
                                .queue(queue)
                                .consumerTag("c")
                                .noAck()
                                .nowait()
                                .build()),
                Frame.method(1, new AMQP.Basic.Cancel.Builder().consumerTag("c").build()));

        int delivered = 0;
        while (raw.expect(Method.class) instanceof AMQP.Basic.Deliver) {
            raw.content();
            delivered++;
        }

        raw.ping(1);
        assertThat(delivered + client.ready(queue)).isEqualTo(3000);
    }

    @Test
    void deletingAQueueCancelsItsConsumers() throws Exception {
        String queue = client.queue();
        Inbox here = Inbox.consume(channel, queue);
        Inbox elsewhere = Inbox.consume(client.newChannel(), queue);

        channel.queueDelete(queue);

        assertThat(here.cancellations().next()).isEqualTo(here.tag());
        assertThat(elsewhere.cancellations().next()).isEqualTo(elsewhere.tag());
    }

    @Test
    void aClientThatDidNotAskForCancellationsGetsNone() throws Exception {
        String queue = client.queue();
        raw.open();
        consumeRaw(queue);

        channel.queueDelete(queue);

        raw.ping(1);
    }

    @Test
    void cancellingAnUnknownTagIsAnswered() throws Exception {
        raw.open();
        raw.send(1, new AMQP.Basic.Cancel.Builder().consumerTag("unknown").build());

        assertThat(raw.expect(AMQP.Basic.CancelOk.class).getConsumerTag()).isEqualTo("unknown");
    }

    @Test
    void aTagCanBeReusedOnceCancelledButNotWhileLive() throws Exception {
        String queue = client.queue();
        Method consume = new AMQP.Basic.Consume.Builder()
                .queue(queue)
                .consumerTag("tag")
                .nowait()
                .build();
        raw.open();
        raw.send(1, consume);
        raw.send(1, new AMQP.Basic.Cancel.Builder().consumerTag("tag").build());
        raw.expect(AMQP.Basic.CancelOk.class);
        raw.send(1, consume);
        raw.ping(1);

        raw.send(1, consume);

        raw.refusal().closesConnection(530, "basic.consume");
    }

    @Test
    void anExclusiveConsumerNeedsTheQueueToItself() throws Exception {
        String queue = client.queue();
        Inbox.consume(channel, queue);

        client.refusalOf(ch -> consumeExclusively(ch, queue))
                .closesChannel(403, "basic.consume")
                .saying("queue '%s' in vhost '/' in exclusive use", queue);
    }

    @Test
    void anExclusiveConsumerKeepsOthersOutUntilItLeaves() throws Exception {
        String queue = client.queue();
        String tag = consumeExclusively(channel, queue);

        client.refusalOf(ch -> Inbox.consume(ch, queue))
                .closesChannel(403, "basic.consume")
                .saying("queue '%s' in vhost '/' in exclusive use", queue);
        channel.basicCancel(tag);
        client.publish(queue, "free");
        Inbox.consume(channel, queue).expect("free");
    }

    @Test
    void theHighestConsumerThatCanReceiveGetsTheMessage() throws Exception {
        String queue = client.queue();
        channel.basicQos(2);
        Inbox low = Inbox.consume(channel, queue, Map.of("x-priority", -1));
        Inbox high = Inbox.consume(channel, queue, Map.of("x-priority", 10L));
        Inbox ordinary = Inbox.consume(channel, queue);

        client.publish(queue, numbers(5));

        Message first = high.expect("0", "1").get(0);
        ordinary.expect("2", "3");
        low.expect("4");
        client.ack(first);
        client.publish(queue, "5");
        high.expect("5");
    }

    @Test
    void aConsumerPriorityMustBeAnInteger() throws Exception {
        String queue = client.queue();

        client.refusalOf(ch -> Inbox.consume(ch, queue, Map.of("x-priority", "high")))
                .closesChannel(406, "basic.consume")
                .mentioning("x-priority");
    }

    private static String consumeExclusively(Channel channel, String queue) throws IOException {
        return channel.basicConsume(queue, false, "", false, true, null, new DefaultConsumer(channel));
    }
}
