package io.warren.api;

/** Why a request was refused, in the numbering of AMQP 0-9-1. */
public enum ReplyCode {
    NO_ROUTE(312),
    CONNECTION_FORCED(320),
    ACCESS_REFUSED(403),
    NOT_FOUND(404),
    RESOURCE_LOCKED(405),
    PRECONDITION_FAILED(406),
    FRAME_ERROR(501),
    SYNTAX_ERROR(502),
    COMMAND_INVALID(503),
    CHANNEL_ERROR(504),
    UNEXPECTED_FRAME(505),
    RESOURCE_ERROR(506),
    NOT_ALLOWED(530),
    NOT_IMPLEMENTED(540),
    INTERNAL_ERROR(541);

    private final int number;

    ReplyCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    /** Whether the refusal ends the whole connection, not just the channel. */
    public boolean endsConnection() {
        return number >= FRAME_ERROR.number || this == CONNECTION_FORCED;
    }

    /** The exception that refuses a request with this code. */
    public BrokerException because(String detail) {
        return new BrokerException(this, detail);
    }
}
