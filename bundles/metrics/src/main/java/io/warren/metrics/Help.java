package io.warren.metrics;

/** The descriptions of what is counted for the node, for each queue and for each channel alike. */
final class Help {
    static final String DELIVER = "Deliveries to consumers that acknowledge";
    static final String DELIVER_NO_ACK = "Deliveries to consumers that do not acknowledge";
    static final String GET = "Messages fetched, to be acknowledged";
    static final String GET_NO_ACK = "Messages fetched, not to be acknowledged";
    static final String GET_EMPTY = "Fetches that found nothing";
    static final String REDELIVER = "Deliveries that were not a message's first";
    static final String ACK = "Messages acknowledged";

    private Help() {}
}
