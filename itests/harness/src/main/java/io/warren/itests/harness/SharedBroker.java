package io.warren.itests.harness;

/** One broker of the selected kind, with default settings and HTTP, started on first use and ended when the JVM exits. */
public final class SharedBroker {
    private static final Broker BROKER =
            BrokerKind.selected().builder().withHttp().start();

    private SharedBroker() {}

    /** The running broker, which callers must not stop or close. */
    public static Broker get() {
        return BROKER;
    }
}
