package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.protocol.support.RawClient;
import io.warren.itests.protocol.support.RawProtocolTest;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A broker whose memory limit is so low that its alarm never clears. */
class MemoryAlarmIT extends RawProtocolTest {
    @AutoClose
    private static Broker starved;

    @BeforeAll
    static void startBroker() {
        starved = BrokerKind.selected()
                .builder()
                .set("vm_memory_high_watermark.absolute", "1MB")
                .start();
    }

    @Override
    protected Broker broker() {
        return starved;
    }

    @Test
    void aConnectionWorksUntilItPublishes() throws Exception {
        String queue = client.queue();
        raw.open();
        consumeRaw(queue);
        raw.ping(1);

        raw.publish(1, queue, utf8("blocks"));

        assertThat(raw.expect(AMQP.Connection.Blocked.class).getReason()).contains("memory");
        assertThat(client.queueExists(queue)).isTrue();
    }

    @Test
    void aBlockedConnectionIsNotTimedOutForHeartbeats() throws Exception {
        raw.open(RawClient.CHANNEL_MAX, RawClient.FRAME_MAX, 1);
        raw.publish(1, client.queue(), utf8("blocks"));
        raw.expect(AMQP.Connection.Blocked.class);

        Instant end = Instant.now().plusSeconds(5);
        while (Instant.now().isBefore(end)) {
            assertThat(raw.nextFrame().type()).isEqualTo(AMQP.FRAME_HEARTBEAT);
        }
    }
}
