package io.warren.spi.queue;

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
}
