package io.warren.itests.protocol.support;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;

/** The broker with default settings that most tests share. The harness ends it when the JVM exits. */
public final class SharedBroker {
    private static final Broker BROKER = BrokerKind.selected().builder().start();

    private SharedBroker() {}

    public static Broker get() {
        return BROKER;
    }
}
