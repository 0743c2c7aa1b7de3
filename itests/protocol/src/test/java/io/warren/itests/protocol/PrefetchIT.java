package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefetchIT extends ProtocolTest {
    private static final boolean WHOLE_CHANNEL = true;

    @Test
    void aConsumerLimitAppliesToEachConsumerAndAnAckFreesIt() throws Exception {
        channel.basicQos(2);
        Inbox first = Inbox.consume(channel, client.queueWith("a", "b", "c", "d"));
        Inbox second = Inbox.consume(channel, client.queueWith("w", "x", "y"));

        Message a = first.expectOnly("a", "b").get(0);
        second.expect("w", "x");
        client.ack(a);

        first.expectOnly("c");
        second.expectNothing();
    }

    @Test
    void aConsumerKeepsTheLimitThatItStartedWith() throws Exception {
        String early = client.queue();
        Inbox unlimited = Inbox.consume(channel, early);
        channel.basicQos(1);
        String late = client.queue();
        Inbox limited = Inbox.consume(channel, late);
        channel.basicQos(0);

        client.publish(early, "a", "b", "c");
        client.publish(late, "x", "y");

        unlimited.expect("a", "b", "c");
        limited.expectOnly("x");
    }

    @ParameterizedTest(name = "global {0}")
    @ValueSource(booleans = {false, true})
    void zeroIsUnlimited(boolean global) throws Exception {
        channel.basicQos(1, global);
        channel.basicQos(0, global);

        Inbox.consume(channel, client.queueWith(numbers(1000))).expect(numbers(1000));
    }

    @ParameterizedTest(name = "global {0}")
    @ValueSource(booleans = {false, true})
    void everyKindOfSettlementFreesTheLimit(boolean global) throws Exception {
        channel.basicQos(2, global);
        String queue = client.queueWith(numbers(7));
        Inbox inbox = Inbox.consume(channel, queue);

        channel.basicAck(inbox.expect("0", "1").get(1).tag(), true);
        channel.basicNack(inbox.expect("2", "3").get(1).tag(), true, false);
        client.reject(inbox.expect("4", "5").get(0));
        client.requeue(inbox.expect("6").get(0));

        inbox.expect("6");
        // Published only now, as RabbitMQ may let a waiting message overtake one that is being requeued.
        client.publish(queue, "over the limit");
        inbox.expectNothing();
    }

    @Test
    void aChannelLimitIsSharedByItsConsumers() throws Exception {
        channel.basicQos(3, WHOLE_CHANNEL);
        Message a = Inbox.consume(channel, client.queueWith("a", "b"))
                .expect("a", "b")
                .get(0);
        Inbox second = Inbox.consume(channel, client.queueWith("x", "y", "z"));

        second.expectOnly("x");
        client.ack(a);
        second.expectOnly("y");
    }

    @Test
    void aChannelLimitCountsWhatExistingConsumersHold() throws Exception {
        String queue = client.queueWith("a", "b");
        Inbox inbox = Inbox.consume(channel, queue);
        inbox.expect("a", "b");

        channel.basicQos(3, WHOLE_CHANNEL);
        client.publish(queue, "c", "d", "e", "f");
        inbox.expectOnly("c");

        channel.basicQos(4, WHOLE_CHANNEL);
        inbox.expectOnly("d");

        channel.basicQos(0, WHOLE_CHANNEL);
        inbox.expect("e", "f");
    }

    @Test
    void bothLimitsApplyTogether() throws Exception {
        channel.basicQos(2);
        channel.basicQos(3, WHOLE_CHANNEL);

        Inbox.consume(channel, client.queueWith("a", "b", "c")).expectOnly("a", "b");
        Inbox.consume(channel, client.queueWith("x", "y", "z")).expectOnly("x");
    }

    @ParameterizedTest(name = "global {0}")
    @ValueSource(booleans = {false, true})
    void getIsNeitherLimitedNorCounted(boolean global) throws Exception {
        String queue = client.queueWith("a", "b", "c", "d", "e");
        channel.basicQos(1, global);
        Message got = client.get(queue);
        client.get(queue);

        Inbox inbox = Inbox.consume(channel, queue);
        inbox.expect("c");
        assertThat(client.get(queue).body()).isEqualTo("d");
        client.ack(got);
        inbox.expectNothing();
    }

    @ParameterizedTest(name = "global {0}")
    @ValueSource(booleans = {false, true})
    void aNoAckConsumerUsesUpNoLimit(boolean global) throws Exception {
        channel.basicQos(1, global);

        Inbox.consumeNoAck(channel, client.queueWith("a", "b", "c")).expect("a", "b", "c");
        Inbox.consume(channel, client.queueWith("x")).expect("x");
    }

    @Test
    void aNoAckConsumerWaitsWhileTheChannelLimitIsFull() throws Exception {
        channel.basicQos(1, WHOLE_CHANNEL);
        Message held = Inbox.consume(channel, client.queueWith("held")).next();
        Inbox noAck = Inbox.consumeNoAck(channel, client.queueWith("a", "b"));

        noAck.expectNothing();
        client.ack(held);
        noAck.expect("a", "b");
    }

    @Test
    void underAChannelLimitNoQueueOrConsumerStarves() throws Exception {
        String shared = client.queueWith(numbers(200));
        List<String> queues = List.of(shared, shared, client.queueWith(numbers(200)), client.queueWith(numbers(200)));
        channel.basicQos(1, WHOLE_CHANNEL);
        var served = new Events<String>();
        var consumers = new HashSet<String>();
        for (String queue : queues) {
            consumers.add(channel.basicConsume(queue, (tag, delivery) -> served.add(tag), tag -> {}));
        }

        var turns = new HashSet<String>();
        for (int turn = 0; turn < 150; turn++) {
            turns.add(served.next());
            channel.basicAck(0, true);
        }

        assertThat(turns).isEqualTo(consumers);
    }
}
