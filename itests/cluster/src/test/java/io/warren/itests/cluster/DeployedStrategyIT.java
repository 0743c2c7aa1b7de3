package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Route;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A strategy's jar is all that it takes to change a running cluster's strategy. */
@Tag("large")
class DeployedStrategyIT extends MirrorTest {
    @Test
    void aJarOnEveryMemberRulesTheNextSplitAndItsRemovalFallsBack(@TempDir Path folder) throws Exception {
        Path jar = writeJar(folder.resolve("strategy.jar"));
        String queue = mirrored(Policies.ALL, 2);
        try (var load = new Workload()) {
            load.publish(cluster.nodes(), queue);
            load.consume(cluster.nodes(), queue);
            load.awaitConfirms(cluster.nodes(), queue);

            for (Broker node : cluster.nodes()) {
                Files.copy(jar, deployed(node));
            }
            Strategies.awaitActive(cluster, KeepFirstName.NAME);
            assertThat(load.interruptions()).isEmpty();
            splitOffAAndHeal(List.of(b, c), List.of(a));
            load.awaitConfirms(cluster.nodes(), queue);

            int interrupted = load.interruptions().size();
            for (Broker node : cluster.nodes()) {
                Files.delete(deployed(node));
            }
            Strategies.awaitActive(cluster, Strategy.PAUSE_MINORITY.name());
            assertThat(load.interruptions()).hasSize(interrupted);
            splitOffAAndHeal(List.of(a), List.of(b, c));

            Copies.awaitInSync(a, queue, 2);
            load.drainAndCheck(a);
        }
    }

    private void splitOffAAndHeal(List<Broker> paused, List<Broker> serving) {
        cluster.network().isolate(a, Route::cut);
        Status.awaitPaused(paused);
        Status.awaitServing(serving);
        cluster.network().heal();
        Status.awaitServing(paused);
    }

    private static Path deployed(Broker node) {
        return node.dataDir().resolve("deploy/strategy.jar");
    }

    private static Path writeJar(Path file) throws IOException {
        var manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.putValue("Manifest-Version", "1.0");
        headers.putValue("Bundle-ManifestVersion", "2");
        headers.putValue("Bundle-SymbolicName", KeepFirstName.NAME);
        headers.putValue("Bundle-Activator", KeepFirstName.class.getName());
        headers.putValue("Import-Package", "io.warren.spi.partition,org.osgi.framework");
        String classFile = KeepFirstName.class.getName().replace('.', '/') + ".class";
        try (var jar = new JarOutputStream(Files.newOutputStream(file), manifest);
                InputStream bytes = KeepFirstName.class.getResourceAsStream("/" + classFile)) {
            jar.putNextEntry(new JarEntry(classFile));
            bytes.transferTo(jar);
        }
        return file;
    }
}
