package io.warren.amqp;

import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the server offers and allows.
 *
 * @param heartbeat in seconds
 */
record Limits(int channelMax, int frameMax, int heartbeat, Duration handshakeTimeout, int maxMessageSize) {
    private static final Logger LOG = LoggerFactory.getLogger(Limits.class);

    /** A message is on the heap about twice over while it is assembled or read back, and other work needs room too. */
    private static final int HEAP_PER_MESSAGE_BYTE = 4;

    static Limits of(Settings settings, long heap) {
        int configured = settings.get(NodeSettings.MAX_MESSAGE_SIZE);
        int affordable = (int) Math.min(configured, heap / HEAP_PER_MESSAGE_BYTE);
        if (affordable < configured) {
            LOG.warn(
                    "Messages are limited to {} bytes, a quarter of the heap, although max_message_size is {}",
                    affordable,
                    configured);
        }
        return new Limits(
                settings.get(NodeSettings.CHANNEL_MAX),
                settings.get(NodeSettings.FRAME_MAX),
                settings.get(NodeSettings.HEARTBEAT),
                settings.get(NodeSettings.HANDSHAKE_TIMEOUT),
                affordable);
    }
}
