package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.protocol.support.Dialect;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.ProtocolTest;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ConsumerTimeoutIT extends ProtocolTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);

    @AutoClose
    private static Broker impatient;

    @BeforeAll
    static void startBroker() {
        impatient = Dialect.brokerWithConsumerTimeout(TIMEOUT).start();
    }

    @Override
    protected Broker broker() {
        return impatient;
    }

    @Test
    void anOverdueAcknowledgementClosesTheChannelAndRequeues() throws Exception {
        String queue = client.queueWith("forgotten");
        Instant began = Instant.now();

        client.refusalOf(ch -> Inbox.consume(ch, queue)).closesChannel(406).mentioning("timed out");

        assertThat(Duration.between(began, Instant.now())).isGreaterThan(TIMEOUT.minusMillis(100));
        assertThat(client.awaitMessage(queue).redelivered()).isTrue();
    }

    @Test
    void aMessageFromGetTimesOutToo() throws Exception {
        String queue = client.queueWith("forgotten");

        client.refusalOf(ch -> ch.basicGet(queue, false)).closesChannel(406).mentioning("timed out");
    }

    @Test
    void aConsumerThatKeepsUpIsLeftAloneThoughItAlwaysHoldsSomething() throws Exception {
        String queue = client.queueWith("first");
        Inbox inbox = Inbox.consume(channel, queue);

        eventually()
                .pollInterval(Duration.ofMillis(100))
                .during(TIMEOUT.multipliedBy(2))
                .until(() -> {
                    client.publish(queue, "next");
                    eventually().until(() -> inbox.waiting() == 2);
                    client.ack(inbox.next());
                    return channel.isOpen();
                });
    }
}
