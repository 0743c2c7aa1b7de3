package io.warren.itests.harness;

import java.util.Optional;

/**
 * One broker of the selected kind, with default settings and HTTP, started on first use and ended when the JVM exits.
 * If the system property {@code clustered} names a queue type, it is one of three Warren nodes with that default type,
 * and most queues are led by the other two.
 */
public final class SharedBroker {
    private static final Broker BROKER = Optional.ofNullable(System.getProperty("clustered"))
            .map(SharedBroker::oneOfThree)
            .orElseGet(() -> BrokerKind.selected().builder().withHttp().start());

    private SharedBroker() {}

    /** The running broker, which callers must not stop or close. */
    public static Broker get() {
        return BROKER;
    }

    private static Broker oneOfThree(String queueType) {
        return BrokerKind.WARREN
                .cluster(3)
                .javaOpts("")
                .set("default_queue_type", queueType)
                .set("queue_leader_locator", "random")
                .start()
                .node(0);
    }
}
