package io.warren.itests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.load.Backlog;
import io.warren.itests.harness.load.Publisher;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each test a running broker of its own. Shows its log if the test fails, and fails it if memory ran out. */
final class Node implements BeforeEachCallback, AfterEachCallback {
    static final Duration PATIENCE = Publisher.PATIENCE;

    private static final int SHOWN_LOG_CHARACTERS = 20_000;

    private final String heap;
    private Broker broker;

    Node(String heap) {
        this.heap = heap;
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        broker = BrokerKind.selected().builder().javaOpts("-Xmx" + heap).start();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (broker == null) {
            return;
        }
        String log = broker.log();
        broker.close();
        if (context.getExecutionException().isPresent()) {
            System.err.println(log.substring(Math.max(0, log.length() - SHOWN_LOG_CHARACTERS)));
        }
        assertThat(log.lines())
                .noneMatch(line -> line.contains("OutOfMemoryError") || line.contains("OutOfDirectMemory"));
    }

    Broker broker() {
        return broker;
    }

    Connection connect() throws IOException, TimeoutException {
        return broker.connectionFactory().newConnection();
    }

    void declareDurable(String queue, Map<String, Object> arguments) throws IOException, TimeoutException {
        try (Connection connection = connect()) {
            connection.createChannel().queueDeclare(queue, true, false, false, arguments);
        }
    }

    long ready(List<String> queues) throws IOException, TimeoutException {
        return Backlog.ready(broker, queues);
    }
}
