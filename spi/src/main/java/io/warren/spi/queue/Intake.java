package io.warren.spi.queue;

/** What a queue did with a message that it was offered. */
public enum Intake {
    QUEUED,
    REFUSED,
    /** Refused, but dead-lettered: a client gets a nack, and another queue need not offer it again. */
    DIVERTED
}
