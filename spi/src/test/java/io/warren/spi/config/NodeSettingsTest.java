package io.warren.spi.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeSettingsTest {
    private static final Settings NONE = Settings.of(Map.of());

    @Test
    void defaultsAreRabbitMqs() {
        assertThat(NONE.get(NodeSettings.HEARTBEAT)).isEqualTo(60);
        assertThat(NONE.get(NodeSettings.CONSUMER_TIMEOUT)).isEqualTo(Duration.ofMinutes(30));
        assertThat(NodeSettings.amqpListeners(NONE)).containsExactly(new InetSocketAddress(5672));
        assertThat(NodeSettings.loopbackUsers(NONE)).containsExactly("guest");
        assertThat(NodeSettings.memoryLimit(NONE, 1000)).isEqualTo(400);
    }

    @Test
    void theDataFolderIsRequired() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NONE.get(NodeSettings.DATA_DIR))
                .withMessage("data_dir must be set");
    }

    @Test
    void typedPropertiesReadLikeText() {
        assertThat(with("heartbeat", 5L).get(NodeSettings.HEARTBEAT)).isEqualTo(5);
    }

    @Test
    void theClusterIsNamedAfterTheNodeUnlessItHasAName() {
        assertThat(NodeSettings.clusterName(with("node_name", "a@b"))).isEqualTo("a@b");
        assertThat(NodeSettings.clusterName(with("cluster_name", "east"))).isEqualTo("east");
    }

    @ParameterizedTest
    @CsvSource({
        "1048576, 1048576",
        "50MB, 50000000",
        "2G, 2000000000",
        "2GiB, 2147483648",
        "2Gi, 2147483648",
        "1kb, 1000",
        "1.5 GB, 1500000000",
        "1TiB, 1099511627776"
    })
    void sizesAreDecimalUnlessMarkedBinary(String text, long bytes) {
        assertThat(NodeSettings.diskFreeLimit(with("disk_free_limit.absolute", text), 0))
                .isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "GB", "-1", "0.4", "1,5GB", "2 gigs", "99999999PB"})
    void aBadSizeIsRejectedByName(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NodeSettings.memoryLimit(with("vm_memory_high_watermark.absolute", text), 0))
                .withMessageStartingWith("vm_memory_high_watermark.absolute: expected a size");
    }

    @Test
    void anAbsoluteLimitWinsOverARelativeOne() {
        Settings both = Settings.of(Map.of("disk_free_limit.relative", "1.5", "disk_free_limit.absolute", "7"));

        assertThat(NodeSettings.diskFreeLimit(with("disk_free_limit.relative", "1.5"), 1000))
                .isEqualTo(1500);
        assertThat(NodeSettings.diskFreeLimit(both, 1000)).isEqualTo(7);
    }

    @Test
    void listenersArePortsOrAddresses() {
        Settings settings = Settings.of(Map.of(
                "listeners.tcp.1",
                "127.0.0.1:1",
                "listeners.tcp.2",
                "::1:2",
                "listeners.tcp.3",
                "[::1]:2",
                "listeners.tcp.default",
                "3"));

        assertThat(NodeSettings.amqpListeners(settings))
                .containsExactly(
                        new InetSocketAddress("127.0.0.1", 1),
                        new InetSocketAddress("::1", 2),
                        new InetSocketAddress(3));
        assertThat(NodeSettings.amqpListeners(with("listeners.tcp", "none"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"65536", "127.0.0.1", "127.0.0.1:", ":5672", "amqp"})
    void aBadListenerIsRejectedByName(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NodeSettings.amqpListeners(with("listeners.tcp.x", text)))
                .withMessageStartingWith("listeners.tcp.x: expected");
    }

    @Test
    void guestStaysOnLoopbackUntilReleased() {
        assertThat(NodeSettings.loopbackUsers(with("loopback_users.ops", "True")))
                .containsOnly("guest", "ops");
        assertThat(NodeSettings.loopbackUsers(with("loopback_users.guest", "false")))
                .isEmpty();
        assertThat(NodeSettings.loopbackUsers(with("loopback_users", "none"))).isEmpty();
    }

    @Test
    void noLimitMeansTheLargestLimit() {
        assertThat(with("channel_max", "0").get(NodeSettings.CHANNEL_MAX)).isEqualTo(65_535);
        assertThat(with("frame_max", "0").get(NodeSettings.FRAME_MAX)).isEqualTo(128 << 20);
    }

    @Test
    void protocolBoundsAreEnforced() {
        assertThatIllegalArgumentException().isThrownBy(() -> NodeSettings.FRAME_MAX.parse("4095"));
        assertThatIllegalArgumentException().isThrownBy(() -> NodeSettings.MAX_MESSAGE_SIZE.parse("536870913"));
        assertThat(NodeSettings.MAX_MESSAGE_SIZE.parse("536870912")).isEqualTo(512 << 20);
    }

    private static Settings with(String key, Object value) {
        return Settings.of(Map.of(key, value));
    }
}
