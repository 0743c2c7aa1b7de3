package io.warren.itests.harness;

/** The ports that one broker listens on. */
record Ports(int amqp, int management, int metrics) {}
