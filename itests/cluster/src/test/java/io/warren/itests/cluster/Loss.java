package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.util.function.BiConsumer;

/** The ways in which a cluster can lose a node. */
enum Loss {
    KILLED((cluster, node) -> node.kill()),
    SILENT((cluster, node) -> cluster.network().isolate(node, Route::silence)),
    FROZEN((cluster, node) -> node.freeze()),
    FROZEN_WHILE_STOPPING((cluster, node) -> {
        ProcessHandle.of(node.pid()).orElseThrow().destroy();
        node.freeze();
    }),
    STOPPED((cluster, node) -> assertThat(node.stop()).as("exit code").isZero());

    private final BiConsumer<Cluster, Broker> cause;

    Loss(BiConsumer<Cluster, Broker> cause) {
        this.cause = cause;
    }

    void befall(Cluster cluster, Broker node) {
        cause.accept(cluster, node);
    }
}
