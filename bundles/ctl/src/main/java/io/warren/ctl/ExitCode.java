package io.warren.ctl;

/** The exit codes of rabbitmqctl, which are those of {@code sysexits.h}. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int USAGE = 64;
    public static final int BAD_DATA = 65;
    public static final int NO_USER = 67;
    public static final int UNAVAILABLE = 69;
    public static final int SOFTWARE = 70;
    public static final int IO_ERROR = 74;
    public static final int TIMEOUT = 75;
    public static final int NO_PERMISSION = 77;

    /** A node's answer to a command that waits, which warrenctl then sends again. */
    public static final int NOT_YET = TIMEOUT;

    private ExitCode() {}
}
