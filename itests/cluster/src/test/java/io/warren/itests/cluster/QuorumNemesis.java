package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Adds changes of quorum queues' members to the faults. */
final class QuorumNemesis extends Nemesis {
    /** Repair leaves a queue as small as an operator has made it. */
    private final Deque<ProcessBuilder> undoing = new ArrayDeque<>();

    QuorumNemesis(Cluster cluster, List<String> queues, Broker keeper, long seed) {
        super(cluster, queues, keeper, seed, Fault.QUORUM);
    }

    @Override
    void inflictOwn(Fault fault, String queue, Broker victim, Broker other) throws IOException {
        switch (fault) {
            case ADD_MEMBER -> command(other, "add_member", queue, victim.nodeName());
            case DELETE_MEMBER -> {
                command(other, "delete_member", queue, victim.nodeName());
                undoing.add(keeper.ctlCommand("add_member", queue, victim.nodeName()));
            }
            case REBALANCE -> command(other, "rebalance", "quorum");
            default -> throw new IllegalArgumentException(fault + " is not for quorum queues");
        }
    }

    @Override
    String leader(Broker asked, String queue) {
        return Status.leader(asked, queue);
    }

    @Override
    void restoreQueues() {
        for (; !undoing.isEmpty(); undoing.remove()) {
            eventually().untilAsserted(() -> Command.run(undoing.element()));
        }
        eventually().untilAsserted(() -> {
            for (String queue : queues) {
                JsonNode status = Status.queue(keeper, queue);
                assertThat(Status.texts(status.path("online")))
                        .as("replicas of %s", queue)
                        .hasSizeGreaterThanOrEqualTo(3)
                        .containsExactlyInAnyOrderElementsOf(Status.texts(status.path("members")));
            }
        });
    }
}
