package io.warren.itests.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.protocol.support.Bystander;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.RawProtocolTest;
import java.net.InetAddress;
import java.net.NetworkInterface;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A broker whose limits are lowered in its configuration file, and whose listener is given only a port. */
class SettingsIT extends RawProtocolTest {
    private static final int MAX_MESSAGE_SIZE = 200_000;

    @AutoClose
    private static Broker configured;

    @BeforeAll
    static void startBroker() {
        configured = BrokerKind.selected()
                .builder()
                .onDefaultAddresses()
                .set("max_message_size", MAX_MESSAGE_SIZE)
                .set("channel_max", 10)
                .set("frame_max", 8192)
                .set("heartbeat", 30)
                .start();
    }

    @Override
    protected Broker broker() {
        return configured;
    }

    @Test
    void tuneOffersTheConfiguredLimits() throws Exception {
        assertThat(raw.logIn())
                .extracting(
                        AMQP.Connection.Tune::getChannelMax,
                        AMQP.Connection.Tune::getFrameMax,
                        AMQP.Connection.Tune::getHeartbeat)
                .containsExactly(10, 8192, 30);
    }

    @Test
    void aMessageOverTheMaximumSizeClosesOnlyItsChannel() throws Exception {
        String queue = client.queue();
        try (var bystander = new Bystander(configured)) {
            client.refusalOf(ch -> ch.basicPublish("", queue, null, new byte[MAX_MESSAGE_SIZE + 1]))
                    .closesChannel(406, "basic.publish")
                    .mentioning("200001", "200000");
            bystander.expectProgress();
        }

        channel.basicPublish("", queue, null, new byte[MAX_MESSAGE_SIZE]);
        assertThat(client.drainMessages(queue))
                .extracting(message -> message.bytes().length)
                .containsExactly(MAX_MESSAGE_SIZE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void guestCanLogInOverEitherLoopbackAddress(String address) throws Exception {
        assumeTrue(
                NetworkInterface.getByInetAddress(InetAddress.getByName(address)) != null,
                "This host lacks " + address);
        ConnectionFactory factory = configured.connectionFactory();
        factory.setHost(address);

        try (var local = new Client(factory)) {
            assertThat(local.drain(local.queueWith("hello"))).containsExactly("hello");
        }
    }
}
