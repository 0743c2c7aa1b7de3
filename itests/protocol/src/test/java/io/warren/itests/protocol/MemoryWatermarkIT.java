package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.persistent;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Command;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** An operator raises and clears the memory alarm by moving its threshold. */
class MemoryWatermarkIT {
    @Test
    void publishersAreBlockedUntilTheWatermarkIsRestoredAndNothingIsLost() throws Exception {
        try (Broker broker = BrokerKind.selected().builder().start();
                var publisher = new Client(broker);
                var consumer = new Client(broker)) {
            var notices = new Events<String>();
            publisher.connection().addBlockedListener(notices::add, () -> notices.add("unblocked"));
            var confirms = new Confirms(publisher.channel());
            String backlog = publisher.queueWith("from before");
            String queue = publisher.queue();

            setWatermark(broker, "0");
            publisher.publish(queue, persistent(), "first");
            assertThat(notices.next()).isEqualTo("low on memory");

            String held = consumer.queue();
            Inbox inbox = Inbox.consume(consumer.channel(), held);
            publisher.publish(held, "held back");
            inbox.expectNothing();
            assertThat(consumer.drain(backlog)).containsExactly("from before");

            setWatermark(broker, "0.9");
            assertThat(notices.next()).isEqualTo("unblocked");
            inbox.expect("held back");
            confirms.expectAllAcked();
            assertThat(consumer.drain(queue)).containsExactly("first");
        }
    }

    private static void setWatermark(Broker broker, String fraction) throws IOException {
        Command.run(broker.ctlCommand("set_vm_memory_high_watermark", fraction));
    }
}
