package io.warren.itests.harness;

import java.io.IOException;
import java.nio.file.Path;

/** What differs between kinds of broker: how one is started, and where it keeps things. */
interface Launcher {
    /** A command whose process becomes the broker's virtual machine, so that signals reach it directly. */
    ProcessBuilder command() throws IOException;

    /** The broker's command-line tool, aimed at this node, with no arguments yet. */
    ProcessBuilder ctl() throws IOException;

    String nodeName();

    /** Text that the broker prints on its console once it accepts connections. */
    String readyText();

    Path configFile();

    Path dataDir();

    Path logFile();

    /** Ends whatever else was started for the broker. */
    default void close() {}
}
