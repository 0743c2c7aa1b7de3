package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.core.host.ShardMemory;
import io.warren.core.plugin.Plugins;
import io.warren.core.resource.Alarms;
import io.warren.core.resource.Budgets;
import io.warren.core.session.ClientConnection;
import io.warren.core.session.Node;
import io.warren.core.shard.Shard;
import io.warren.core.topology.Catalog;
import io.warren.journal.Journal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a node without its resource monitor, so that the test can clear an alarm. */
class BlockingTest {
    private final Alarms alarms = new Alarms();
    private final Shard shard = new Shard(0);
    private Journal journal;
    private Catalog catalog;
    private TestClient client;

    @BeforeEach
    void start(@TempDir Path folder) {
        Budgets budgets = new Budgets(1 << 28);
        journal = new Journal(folder, "test");
        catalog = new Catalog(new Plugins(), List.of(new ShardMemory(shard, budgets, 1)), journal);
        shard.start();
        catalog.recover("/").join();
        Node node = new Node(catalog, 1, budgets, alarms, Duration.ofMinutes(1));
        client = new TestClient((thread, listener) ->
                new ClientConnection(node, catalog.findHost("/"), () -> "guest", thread, listener));
    }

    @AfterEach
    void stop() throws InterruptedException {
        client.close();
        catalog.close().join();
        shard.stop(Duration.ofSeconds(10));
        journal.close();
    }

    @Test
    void aPublisherIsBlockedOnceAndUnblockedWhenTheLastAlarmClears() {
        set(Alarms.Resource.DISK, true);
        assertThat(client.admitsPublish()).isFalse();
        set(Alarms.Resource.MEMORY, true);
        set(Alarms.Resource.DISK, false);
        assertThat(client.admitsPublish()).isFalse();

        set(Alarms.Resource.MEMORY, false);
        assertThat(client.awaitEvents(2)).containsExactly("blocked: low on disk", "unblocked");
        assertThat(client.admitsPublish()).isTrue();
    }

    private void set(Alarms.Resource resource, boolean low) {
        alarms.set(resource, low, () -> "set by a test");
    }
}
