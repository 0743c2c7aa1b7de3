package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.message.FieldTable;
import io.warren.api.session.Settlement;
import io.warren.api.status.Listener;
import io.warren.spi.cluster.Registration;
import io.warren.spi.node.Endpoint;
import io.warren.spi.resolver.Governed;
import io.warren.spi.resolver.Governor;
import io.warren.spi.resolver.Ruling;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How a node obeys the rulings of a governor, which the test plays. */
class PausingTest extends BrokerFixture {
    private static final Ruling PAUSE = new Ruling("it is paused: too few", false, Set.of());

    private final Port port = new Port();
    private Governed governed;

    @BeforeEach
    void govern() {
        Governor governor = (Governor) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Governor.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "govern" -> {
                        governed = (Governed) arguments[0];
                        yield (Registration) () -> {};
                    }
                    case "equals" -> self == arguments[0];
                    default -> null;
                });
        node.plugins.endpoints().add("port", port);
        node.plugins.governors().add("test", governor);
        node.broker.pluginsChanged();
    }

    @Test
    void aPausedNodeLetsNoClientInSaysWhyAndComesBack() throws InterruptedException {
        pause();

        assertThat(node.admin().node().health().inService()).isFalse();
        assertThat(node.admin().node().health().waiting()).isEqualTo(PAUSE.objection());
        assertThatThrownBy(node::connect).hasMessageContaining("too few");
        assertThatThrownBy(() -> node.admin().messages().get("/", "q", 1, Settlement.values()[0]))
                .hasMessageContaining("too few");

        governed.obey(Ruling.SERVE);
        assertThat(port.next()).isEqualTo("opened");
        assertThat(node.admin().node().health().inService()).isTrue();
        node.connect().declareQueue("q", "classic");
    }

    @Test
    void startAppDoesNotEndAPause() throws InterruptedException {
        pause();

        node.admin().node().startServing();
        node.admin().replicas().revive();

        assertThat(port.events).isEmpty();
        assertThatThrownBy(node::connect).hasMessageContaining("too few");
    }

    @Test
    void theEndOfAPauseDoesNotUndoStopApp() throws InterruptedException {
        pause();
        node.admin().node().stopServing();
        assertThat(port.next()).isEqualTo("closed");

        governed.obey(Ruling.SERVE);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
        while (node.admin().node().health().waiting() != null) {
            assertThat(deadline - System.nanoTime()).isPositive();
            Thread.onSpinWait();
        }
        assertThatThrownBy(node::connect).hasMessageContaining("operator");

        pause();
    }

    @Test
    void aFactIsCommittedOnlyAsExpectedOutlastsARestartAndIsNotExported() throws IOException {
        FieldTable first = FieldTable.of(Map.of("name", "first-choice"));
        assertThat(commit(FieldTable.EMPTY, first)).isTrue();
        assertThat(commit(FieldTable.EMPTY, FieldTable.of(Map.of("name", "second"))))
                .isFalse();

        restart(Map.of());
        govern();

        assertThat(governed.fact("strategy")).isEqualTo(first);
        assertThat(node.admin().definitions().export(null).toString()).doesNotContain("first-choice");
    }

    private boolean commit(FieldTable expected, FieldTable next) {
        return governed.commit("strategy", expected, next).toCompletableFuture().join();
    }

    private void pause() throws InterruptedException {
        governed.obey(PAUSE);
        assertThat(port.next()).isEqualTo("closed");
    }

    private static final class Port implements Endpoint {
        final BlockingQueue<String> events = new LinkedBlockingQueue<>();

        String next() throws InterruptedException {
            return events.poll(10, TimeUnit.SECONDS);
        }

        @Override
        public List<Listener> listeners() {
            return List.of();
        }

        @Override
        public void suspend() {
            events.add("closed");
        }

        @Override
        public void resume() {
            events.add("opened");
        }
    }
}
