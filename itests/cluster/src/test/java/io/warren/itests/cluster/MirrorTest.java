package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.BeforeEach;

/** A test of mirrored queues on three nodes, of which {@code a} is the first master unless the test says otherwise. */
abstract class MirrorTest extends ClusterTest {
    Cluster cluster;
    Broker a;
    Broker b;
    Broker c;

    @BeforeEach
    void useTheSharedCluster() {
        use(clusters.shared());
    }

    void use(Cluster three) {
        cluster = three;
        a = three.node(0);
        b = three.node(1);
        c = three.node(2);
    }

    /** Declares a durable queue through this node, under a policy of its own that is there first. */
    String declare(Broker node, Policies.Definition policy) throws IOException, TimeoutException {
        String queue = newName();
        policies.set(node, queue, policy);
        return channel(node).queueDeclare(queue, true, false, false, null).getQueue();
    }

    /** The same on {@code a}, once this many mirrors are in sync. */
    String mirrored(Policies.Definition policy, int mirrors) throws IOException, TimeoutException {
        String queue = declare(a, policy);
        Copies.awaitInSync(a, queue, mirrors);
        return queue;
    }

    /** Waits until one of the other two has taken over from {@code a}, and returns it. */
    Broker awaitSuccessor(String queue) {
        List<String> others = Status.names(List.of(b, c));
        return cluster.node(eventually().until(() -> Copies.of(b, queue).master(), others::contains));
    }
}
