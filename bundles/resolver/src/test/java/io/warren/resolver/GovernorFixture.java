package io.warren.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.resolver.TestCluster.TestNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a cluster. */
abstract class GovernorFixture {
    static final String HANDLING = "cluster_partition_handling";
    static final Map<String, String> QUICK = Map.of("stable_after", "50ms");

    final TestCluster cluster = new TestCluster();
    List<TestNode> nodes;
    TestNode a;
    TestNode b;
    TestNode c;

    @AfterEach
    void stop() {
        cluster.close();
    }

    void form(Map<String, String> settings) {
        nodes = cluster.form(settings, "a@h", "b@h", "c@h");
        a = nodes.get(0);
        b = nodes.get(1);
        c = nodes.get(2);
        eventually(() -> nodes.stream().allMatch(TestNode::serves));
    }

    static void eventually(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime())
                    .as("the time left for a condition")
                    .isPositive();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }
}
