package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.persistent;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.Refusal;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CleanRestartIT extends RestartTest {
    private String untouched;
    private String settled;
    private String mixed;
    private int exitCode;

    @Override
    void fillMore() throws IOException {
        untouched = before.queue();
        before.publish(untouched, persistent(), "delivered", "never delivered");
        before.get(untouched);

        settled = before.queue();
        before.publish(settled, persistent(), "acked", "rejected", "purged");
        before.ack(before.get(settled));
        before.reject(before.get(settled));
        before.channel().queuePurge(settled);
        before.publish(settled, persistent(), "kept");

        mixed = before.queue();
        before.publish(mixed, "transient");
        before.publish(mixed, persistent(), "persistent");
    }

    @Override
    void goDown() {
        exitCode = broker.stop();
    }

    @Test
    void clientsAreToldOfTheShutdownAndTheExitCodeIsZero() throws Exception {
        Refusal.awaitOn(before.connection()).closesConnection(320);
        assertThat(exitCode).isZero();
    }

    @Test
    void aMessageNeverDeliveredIsNotMarkedRedelivered() throws Exception {
        assertThat(client.drainMessages(untouched))
                .extracting(Message::redelivered)
                .containsExactly(true, false);
    }

    @Test
    void settledAndPurgedMessagesStayGone() throws Exception {
        assertThat(client.drain(settled)).containsExactly("kept");
    }

    @Test
    void transientMessagesInADurableQueueAreGone() throws Exception {
        assertThat(client.drain(mixed)).containsExactly("persistent");
    }
}
