package io.warren.ctl;

import java.io.IOException;
import java.io.OutputStream;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Whoever runs a command. Commands reach files and streams through this alone. They ask for input before they print or change
 * anything, so a caller may abandon one at that point, and run it again once it has the input.
 */
@ConsumerType
public interface Caller {
    /** The file name that means standard input or output. */
    String STANDARD_STREAM = "-";

    OutputStream out();

    OutputStream err();

    String password() throws IOException;

    /** The content of a file, or of standard input. */
    byte[] read(String file) throws IOException;

    /** Replaces a file with one that only its owner can read. */
    void write(String file, byte[] content) throws IOException;
}
