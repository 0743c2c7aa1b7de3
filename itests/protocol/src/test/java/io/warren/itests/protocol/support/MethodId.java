package io.warren.itests.protocol.support;

import java.util.Map;
import java.util.Objects;

/** The class and method ids of an AMQP method. */
public record MethodId(int classId, int methodId) {
    private static final Map<String, MethodId> BY_NAME = Map.ofEntries(
            row("connection.start-ok", 10, 11),
            row("connection.open", 10, 40),
            row("channel.open", 20, 10),
            row("channel.flow", 20, 20),
            row("exchange.declare", 40, 10),
            row("exchange.delete", 40, 20),
            row("exchange.bind", 40, 30),
            row("exchange.unbind", 40, 40),
            row("queue.declare", 50, 10),
            row("queue.bind", 50, 20),
            row("queue.purge", 50, 30),
            row("queue.delete", 50, 40),
            row("queue.unbind", 50, 50),
            row("basic.qos", 60, 10),
            row("basic.consume", 60, 20),
            row("basic.publish", 60, 40),
            row("basic.get", 60, 70),
            row("basic.ack", 60, 80),
            row("basic.reject", 60, 90),
            row("basic.recover", 60, 110),
            row("basic.nack", 60, 120),
            row("confirm.select", 85, 10),
            row("tx.select", 90, 10),
            row("tx.commit", 90, 20),
            row("tx.rollback", 90, 30));

    public static MethodId of(String name) {
        return Objects.requireNonNull(BY_NAME.get(name), name);
    }

    private static Map.Entry<String, MethodId> row(String name, int classId, int methodId) {
        return Map.entry(name, new MethodId(classId, methodId));
    }
}
