package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The clusters that a test uses. If it fails, their logs are kept under {@code target/logs} and their ends are shown. */
final class Clusters implements AfterEachCallback {
    private static Cluster shared;

    private final List<Cluster> used = new ArrayList<>();

    /** Three nodes with faults. A test may leave any fault behind, but must leave the same three members. */
    Cluster shared() {
        if (shared == null) {
            shared = BrokerKind.WARREN.cluster(3).withFaults().build();
        }
        if (!usesShared()) {
            used.add(shared);
        }
        shared.heal();
        Status.awaitWhole(shared.nodes());
        Status.awaitChanges(shared.nodes());
        Status.awaitServing(shared.nodes());
        return shared;
    }

    boolean usesShared() {
        return used.contains(shared);
    }

    /** Closes this cluster after the test. */
    Cluster own(Cluster cluster) {
        used.add(cluster);
        return cluster;
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        List<String> errors = used.stream()
                .flatMap(cluster -> cluster.nodes().stream())
                .flatMap(node -> node.log().lines())
                .filter(line -> line.contains("OutOfMemoryError") || line.contains(" ERROR ["))
                // Some tests have a node refuse to start; the others notice when one ends.
                .filter(line -> !line.contains("] Supervisor: "))
                .toList();
        boolean failed = context.getExecutionException().isPresent() || !errors.isEmpty();
        for (Cluster cluster : used) {

            if (failed) {
                keepLogs(cluster, context);
            }
            if (cluster != shared) {
                cluster.close();
            } else if (failed) {
                shared = null;
                cluster.close();
            }
        }
        assertThat(errors).as("errors in the nodes' logs").isEmpty();
    }

    private void keepLogs(Cluster cluster, ExtensionContext context) throws IOException {
        String test = context.getRequiredTestClass().getSimpleName() + "." + context.getDisplayName();
        Path folder = Path.of("target", "logs", test.replaceAll("[^\\w.]+", "") + "-" + used.indexOf(cluster));
        cluster.keepLogs(folder);
        context.getExecutionException().ifPresent(Throwable::printStackTrace);
        System.err.println(cluster.logTails() + "The whole logs are in " + folder.toAbsolutePath());
    }
}
