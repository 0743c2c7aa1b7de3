package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Broker;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names of the nodes that have a classic queue: its master, the mirrors that are in sync, and the other mirrors. */
record Copies(String master, Set<String> inSync, Set<String> behind) {
    private static final Duration WATCH = Duration.ofSeconds(2);

    /** A master with no mirror. */
    static Copies on(Broker master) {
        return new Copies(master.nodeName(), Set.of(), Set.of());
    }

    /** What this node says. */
    static Copies of(Broker asked, String queue) {
        JsonNode status = Status.queue(asked, queue);
        Set<String> inSync = Set.copyOf(Status.texts(status.path("synchronised_slave_nodes")));
        var behind = new HashSet<>(Status.texts(status.path("slave_nodes")));
        behind.removeAll(inSync);
        return new Copies(status.path("node").asText(), inSync, behind);
    }

    /** Waits until a queue has this many mirrors, all in sync, wherever they are. */
    static Copies awaitInSync(Broker asked, String queue, int mirrors) {
        return eventually()
                .alias(mirrors + " synchronised mirrors of " + queue)
                .until(() -> of(asked, queue), now -> now.inSync.size() == mirrors && now.behind.isEmpty());
    }

    Copies inSync(Broker... mirrors) {
        return new Copies(master, Set.copyOf(Status.names(List.of(mirrors))), behind);
    }

    Copies behind(Broker... mirrors) {
        return new Copies(master, inSync, Set.copyOf(Status.names(List.of(mirrors))));
    }

    /** Waits until this node says that these are the queue's copies. */
    void await(Broker asked, String queue) {
        eventually().untilAsserted(() -> assertThat(of(asked, queue)).as(queue).isEqualTo(this));
    }

    /** Waits for these copies, and fails if they change within a time in which the master would have acted. */
    void awaitLasting(Broker asked, String queue) {
        await(asked, queue);
        eventually()
                .during(WATCH)
                .failFast(() -> assertThat(of(asked, queue)).as(queue).isEqualTo(this))
                .until(() -> true);
    }
}
