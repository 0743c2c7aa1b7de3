package io.warren.cluster;

import io.warren.spi.cluster.Receiver;

/** One call of {@link Links#listen}. Its number stands for it on the wire, and is higher than that of every earlier one. */
final class Subscription {
    private final int number;
    private final String topic;
    private final Receiver receiver;
    private volatile boolean cancelled;

    Subscription(int number, String topic, Receiver receiver) {
        this.number = number;
        this.topic = topic;
        this.receiver = receiver;
    }

    int number() {
        return number;
    }

    String topic() {
        return topic;
    }

    Receiver receiver() {
        return receiver;
    }

    /** On any thread. From now on the receiver hears only of links that close. */
    void cancel() {
        cancelled = true;
    }

    boolean isCancelled() {
        return cancelled;
    }

    Frame announcement(Frame.Type type) {
        return Frame.of(type, new Fields().putInt(number).putText(topic));
    }
}
