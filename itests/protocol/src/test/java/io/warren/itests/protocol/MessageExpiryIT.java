package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.expiring;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs alone, because it measures time. */
@Isolated
class MessageExpiryIT extends ProtocolTest {
    private static final int LONG = 600_000;

    private String dead;
    private Inbox expired;

    @BeforeEach
    void watchDeadLetters() throws IOException {
        dead = client.queue();
        expired = Inbox.consumeNoAck(client.newChannel(), dead);
    }

    @ParameterizedTest(name = "queue {0} ms, message {1} ms")
    @CsvSource({"300, 600000", "600000, 300"})
    void theLowerTtlWinsAndATimerActsOnItPromptly(int queueTtl, int messageTtl) throws Exception {
        String queue = queueWithTtl(queueTtl);
        Instant began = Instant.now();

        client.publish(queue, expiring(messageTtl), "brief");

        expired.expect("brief");
        assertThat(Duration.between(began, Instant.now()).toMillis()).isBetween(290L, 700L);
        assertThat(client.drain(queue)).isEmpty();
    }

    @Test
    void withoutADeadLetterExchangeAnExpiredMessageIsDropped() throws Exception {
        String queue = client.queue();
        client.publish(queue, expiring(50), "brief");
        client.publish(queue, expiring(LONG), "lasting");

        letPass(100);

        client.awaitReady(queue, 1);
        assertThat(client.drain(queue)).containsExactly("lasting");
    }

    @Test
    void aMessageBehindALiveOneIsCountedButNeverDelivered() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        client.publish(queue, "head");
        client.publish(queue, expiring(10), "behind");
        client.publish(queue, "tail");
        letPass(100);

        assertThat(client.ready(queue)).isEqualTo(3);
        Inbox.consume(channel, queue).expect("head", "tail");
        expired.expect("behind");
    }

    @Test
    void theTimerFollowsANewHead() throws Exception {
        String queue = client.queueDeadLetteringTo(dead, Map.of());
        client.publish(queue, expiring(LONG), "head");
        client.publish(queue, expiring(200), "next");

        client.get(queue);

        expired.expect("next");
    }

    @ParameterizedTest(name = "queue {0} ms, message {1} ms")
    @CsvSource({"0, 600000", "600000, 0"})
    void zeroDeliversOnlyToAConsumerThatIsReady(int queueTtl, int messageTtl) throws Exception {
        String queue = queueWithTtl(queueTtl);
        client.publish(queue, expiring(messageTtl), "no consumer");
        expired.expect("no consumer");

        channel.basicQos(1);
        Inbox inbox = Inbox.consume(channel, queue);
        client.publish(queue, expiring(messageTtl), "delivered", "consumer is full");

        inbox.expect("delivered");
        expired.expect("consumer is full");
    }

    @Test
    void aHeldMessageDoesNotExpireButKeepsItsDeadline() throws Exception {
        String queue = queueWithTtl(500);
        Inbox inbox = Inbox.consume(channel, queue);
        client.publish(queue, "held");
        Message held = inbox.next();
        letPass(600);

        client.requeue(held);

        expired.expect("held");
        inbox.expectNothing();
    }

    /** Waits by the broker's own clock, and checks that nothing else expires meanwhile. */
    private void letPass(int millis) throws Exception {
        client.publish(queueWithTtl(millis), "clock");
        expired.expect("clock");
    }

    private String queueWithTtl(int millis) throws IOException {
        return client.queueDeadLetteringTo(dead, Map.of("x-message-ttl", millis));
    }
}
