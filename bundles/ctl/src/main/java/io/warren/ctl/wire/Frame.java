package io.warren.ctl.wire;

/** The first byte of each part of a reply. The last three each end the reply. */
final class Frame {
    /** A chunk of standard output follows. */
    static final int OUT = 'o';

    /** A chunk of standard error follows. */
    static final int ERR = 'e';

    /** A file's name and content follow. */
    static final int FILE = 'f';

    /** The exit code follows, in one byte. */
    static final int EXIT = 'x';

    /** Asks for the request again, with a password. */
    static final int WANTS_PASSWORD = 'p';

    /** Asks for the request again, with the file whose name follows. */
    static final int WANTS_FILE = 'r';

    private Frame() {}
}
