package io.warren.ctl;

/** Stand-ins for Erlang's process ids, which scripts pass from a listing to a command, and expect to be one word. */
final class Pids {
    private static final String ARROW = " -> ";
    private static final String JOINT = "~";

    private Pids() {}

    static String ofQueueOn(String node) {
        return "<" + node + ">";
    }

    static String ofConnection(String name) {
        return "<" + name.replace(ARROW, JOINT) + ">";
    }

    static String ofChannel(String connection, String channel) {
        return ofConnection(connection + "." + channel);
    }

    static String connectionNamedBy(String pidOrName) {
        return pidOrName.startsWith("<") && pidOrName.endsWith(">")
                ? pidOrName.substring(1, pidOrName.length() - 1).replace(JOINT, ARROW)
                : pidOrName;
    }
}
