package io.warren.itests.harness;

/**
 * One broker of the selected kind, with default settings and HTTP, started on first use and ended when the JVM exits.
 * With the system property {@code clustered} it is one of three Warren nodes, and most queues are on the other two.
 */
public final class SharedBroker {
    private static final Broker BROKER = Boolean.getBoolean("clustered")
            ? BrokerKind.WARREN
                    .cluster(3)
                    .javaOpts("")
                    .set("queue_leader_locator", "random")
                    .start()
                    .node(0)
            : BrokerKind.selected().builder().withHttp().start();

    private SharedBroker() {}

    /** The running broker, which callers must not stop or close. */
    public static Broker get() {
        return BROKER;
    }
}
