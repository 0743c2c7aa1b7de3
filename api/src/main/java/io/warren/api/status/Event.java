package io.warren.api.status;

/** Something that is counted. Each thing counts those that concern it, and has zero of the rest. */
public enum Event {
    /** A message came from a client; for a queue, from anywhere; for an exchange, straight to it. */
    PUBLISH,
    /** A published message went to a queue. One message may go to several. */
    ROUTE,
    /** A message was published on a channel in confirm mode. */
    PUBLISH_FOR_CONFIRM,
    CONFIRM,
    RETURN_UNROUTABLE,
    DROP_UNROUTABLE,
    DELIVER,
    DELIVER_NO_ACK,
    GET,
    GET_NO_ACK,
    GET_EMPTY,
    REDELIVER,
    ACK,
    /** Bytes from a client. */
    BYTE_IN,
    BYTE_OUT,
    CONNECTION_OPEN,
    CONNECTION_CLOSE,
    CHANNEL_OPEN,
    CHANNEL_CLOSE,
    /** A queue was declared, whether or not it existed. */
    QUEUE_DECLARE,
    QUEUE_CREATE,
    QUEUE_DELETE
}
