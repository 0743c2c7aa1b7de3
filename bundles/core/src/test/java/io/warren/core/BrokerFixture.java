package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a node of its own, and a client of it. */
abstract class BrokerFixture {
    @TempDir
    Path folder;

    TestNode node;
    TestClient client;

    @BeforeEach
    void start() throws IOException {
        start(Map.of());
    }

    private void start(Map<String, ?> settings) throws IOException {
        node = new TestNode(folder, settings);
        client = node.connect();
    }

    @AfterEach
    void stop() {
        node.close();
    }

    void restart(Map<String, ?> settings) throws IOException {
        stop();
        start(settings);
    }

    static void assertRefused(ReplyCode code, Runnable request) {
        assertThatThrownBy(request::run)
                .isInstanceOfSatisfying(
                        BrokerException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
    }
}
