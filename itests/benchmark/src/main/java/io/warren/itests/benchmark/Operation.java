package io.warren.itests.benchmark;

/** What an operator does to a node that has many queues, in the order in which it is timed. */
enum Operation {
    IMPORT("Import the definitions"),
    CTL("ctl list_vhosts"),
    LIST("HTTP: list all queues"),
    LIST_PAGE("HTTP: one page of 100"),
    LIST_COLUMNS("HTTP: all, two columns"),
    CTL_LIST("ctl list_queues"),
    SCRAPE("Metrics, aggregated"),
    POLICY("Policy in force on all"),
    SCRAPE_PER_OBJECT("Metrics, per object");

    /** How many times faster than RabbitMQ Warren has to be, at everything but {@link #CTL}. */
    static final double TARGET_FACTOR = 2;

    static final double CTL_TARGET_SECONDS = 0.5;

    private final String label;

    Operation(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** Whether it changes nothing, so that it can be timed again on the same node. */
    boolean isRepeatable() {
        return this != IMPORT && this != POLICY;
    }
}
