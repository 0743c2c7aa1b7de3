package io.warren.itests.protocol.support;

import com.rabbitmq.client.AMQP;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Adds a bare socket to the broker, on which nothing has been sent yet. */
public abstract class RawProtocolTest extends ProtocolTest {
    @AutoClose
    protected RawClient raw;

    @BeforeEach
    protected void connectSocket() throws IOException {
        raw = new RawClient(broker());
    }

    /** Starts a consumer on the socket's channel 1. */
    protected void consumeRaw(String queue) throws IOException {
        raw.send(1, new AMQP.Basic.Consume.Builder().queue(queue).build());
        raw.expect(AMQP.Basic.ConsumeOk.class);
    }
}
