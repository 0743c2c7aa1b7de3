package io.warren.itests.benchmark;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** The kinds of queue that have a copy on each of three nodes. */
enum Replication {
    QUORUM("quorum", ""),
    MIRRORED("classic", "ha.");

    private final String type;
    private final String prefix;

    Replication(String type, String prefix) {
        this.type = type;
        this.prefix = prefix;
    }

    /** Must come before the first queue of this kind is declared. */
    void prepare(Broker node) throws IOException {
        if (this == MIRRORED) {
            Command.run(node.ctlCommand("set_policy", "ha", "^ha\\.", "{\"ha-mode\":\"all\"}"));
        }
    }

    /** The name that a queue of this kind must have. */
    String queue(String name) {
        return prefix + name;
    }

    /** Declares one after another, on the node that is to lead them. */
    void declare(Broker leader, List<String> queues) throws IOException, TimeoutException {
        try (Connection connection = leader.connectionFactory().newConnection()) {
            Channel channel = connection.createChannel();
            for (String queue : queues) {
                channel.queueDeclare(queue, true, false, false, Map.of("x-queue-type", type));
            }
        }
    }
}
