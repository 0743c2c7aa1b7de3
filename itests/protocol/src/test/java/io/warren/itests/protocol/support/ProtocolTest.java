package io.warren.itests.protocol.support;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.SharedBroker;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a connection and a channel of its own, on the shared broker unless a class brings one. */
public abstract class ProtocolTest {
    @AutoClose
    protected Client client;

    protected Channel channel;

    protected Broker broker() {
        return SharedBroker.get();
    }

    @BeforeEach
    protected void connect() throws Exception {
        client = new Client(broker());
        channel = client.channel();
    }
}
