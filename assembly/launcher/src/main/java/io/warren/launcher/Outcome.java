package io.warren.launcher;

/** Whether the node has failed. It is a system property, because the server bundle sets it too, from inside OSGi. */
final class Outcome {
    private static final String FAILED = "warren.failed";

    private Outcome() {}

    static boolean failed() {
        return Boolean.getBoolean(FAILED);
    }

    static void fail(String reason) {
        System.setProperty(FAILED, "true");
        System.err.println("Warren node " + System.getProperty("warren.node.name") + " failed: " + reason);
    }

    static void fail(String reason, Throwable cause) {
        StringBuilder text = new StringBuilder(reason);
        for (Throwable link = cause; link != null; link = link.getCause()) {
            text.append("\n  ").append(link);
        }
        fail(text.toString());
    }
}
