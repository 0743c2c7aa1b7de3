package io.warren.core;

import io.warren.api.admin.Admin;
import io.warren.api.message.FieldTable;
import io.warren.api.session.Login;
import io.warren.api.status.ClientIdentity;
import io.warren.core.plugin.Plugins;
import io.warren.journal.Journal;
import io.warren.queue.ClassicQueueType;
import io.warren.routing.DirectExchange;
import io.warren.routing.FanoutExchange;
import io.warren.routing.HeadersExchange;
import io.warren.routing.TopicExchange;
import io.warren.spi.config.Settings;
import io.warren.spi.queue.QueueType;
import io.warren.spi.storage.LogProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A broker with the stock plugins and three shards, on a real journal. */
final class TestNode implements NodeEvents, AutoCloseable {
    final Plugins plugins = new Plugins();
    final QueueType classic = new ClassicQueueType();
    final WarrenBroker broker;

    private final Journal journal;
    private final List<TestClient> clients = new ArrayList<>();

    TestNode(Path folder, Map<String, ?> extraSettings) throws IOException {
        Map<String, Object> settings =
                new HashMap<>(Map.of("data_dir", folder, "queue_shards", 3, "disk_free_limit.absolute", 0));
        settings.putAll(extraSettings);
        journal = new Journal(folder.resolve("journal"));
        plugins.logProviders().add(LogProvider.LOCAL, journal);
        plugins.queueTypes().add(classic.name(), classic);
        Stream.of(new DirectExchange(), new FanoutExchange(), new HeadersExchange(), new TopicExchange())
                .forEach(type -> plugins.exchangeTypes().add(type.name(), type));
        broker = new WarrenBroker(
                Settings.of(settings), plugins, new NodeServices(journal, new LoneLinks(), null, this), "test");
    }

    @Override
    public void waiting(String reason) {
        throw new AssertionError("a single node waited: " + reason);
    }

    @Override
    public void failed(Throwable cause) {
        throw new AssertionError(cause);
    }

    Admin admin() {
        return broker.administration().unrestricted();
    }

    private ClientIdentity identity() {
        InetSocketAddress nowhere = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return new ClientIdentity(
                "client " + clients.size(), "test", nowhere, nowhere, "PLAIN", FieldTable.EMPTY, 0, 0, 0, null);
    }

    LogProvider journal() {
        return journal;
    }

    TestClient connect() {
        Login login = broker.authenticate("guest", "guest", InetAddress.getLoopbackAddress())
                .toCompletableFuture()
                .join();
        TestClient client =
                new TestClient((thread, listener) -> broker.connect(login, "/", identity(), thread, listener));
        clients.add(client);
        return client;
    }

    @Override
    public void close() {
        clients.forEach(TestClient::close);
        broker.close();
        journal.close();
    }
}
