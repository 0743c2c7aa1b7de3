package io.warren.spi.policy;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;

/** An argument has a value that is not accepted. The broker adds what was being declared, and passes the reason to the client. */
public final class InvalidArgumentException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String argument;

    public InvalidArgumentException(String argument, String reason) {
        super(reason);
        this.argument = argument;
    }

    public String argument() {
        return argument;
    }

    /** What the client is told. {@code subject} names the queue or exchange. */
    public BrokerException refusalFor(String subject) {
        return ReplyCode.PRECONDITION_FAILED.because(
                "invalid arg '" + argument + "' for " + subject + ": " + getMessage());
    }
}
