package io.warren.spi.config;

import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings of a node. Keys and units are those of {@code rabbitmq.conf} wherever it has the setting. */
public final class NodeSettings {
    private static final int MIB = 1 << 20;
    private static final int AMQP_PORT = 5672;
    private static final int UNSIGNED_SHORT_MAX = 65_535;
    private static final int SMALLEST_FRAME_MAX = 4096;
    private static final int HALF_THE_CORES = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    private static final String GUEST = "guest";

    /** What a {@code channel_max} of zero, which asks for no limit, stands for. */
    public static final int NO_CHANNEL_MAX = UNSIGNED_SHORT_MAX;

    /** What a {@code frame_max} of zero, which asks for no limit, stands for. */
    public static final int NO_FRAME_MAX = 128 * MIB;

    public static final Setting<Path> DATA_DIR = Setting.path("data_dir");
    public static final Setting<String> NODE_NAME = Setting.text("node_name").withDefault("warren@localhost");

    /** Seconds; 0 proposes no heartbeats. */
    public static final Setting<Integer> HEARTBEAT =
            Setting.integer("heartbeat", 0, UNSIGNED_SHORT_MAX).withDefault(60);

    /** Never 0: "no limit" reads as the largest value. */
    public static final Setting<Integer> FRAME_MAX = Setting.integer("frame_max", 0, NO_FRAME_MAX)
            .map(NodeSettings::frameMax)
            .withDefault(131_072);

    /** Never 0: "no limit" reads as the largest value. */
    public static final Setting<Integer> CHANNEL_MAX = Setting.integer("channel_max", 0, UNSIGNED_SHORT_MAX)
            .map(channels -> channels == 0 ? NO_CHANNEL_MAX : channels)
            .withDefault(2047);

    public static final Setting<Duration> HANDSHAKE_TIMEOUT =
            Setting.millis("handshake_timeout").withDefault(Duration.ofSeconds(10));
    public static final Setting<Integer> MAX_MESSAGE_SIZE =
            Setting.size("max_message_size", 1, 512 * MIB).map(Long::intValue).withDefault(128 * MIB);
    public static final Setting<Duration> CONSUMER_TIMEOUT =
            Setting.millis("consumer_timeout").withDefault(Duration.ofMinutes(30));

    public static final Setting<String> DEFAULT_VHOST =
            Setting.text("default_vhost").withDefault("/");
    public static final Setting<String> DEFAULT_USER =
            Setting.text("default_user").withDefault(GUEST);
    public static final Setting<String> DEFAULT_PASS =
            Setting.text("default_pass").withDefault(GUEST);

    /** The type of a queue whose declaration and virtual host name none. */
    public static final Setting<String> DEFAULT_QUEUE_TYPE = Setting.text("default_queue_type")
            .map(type -> type.replaceFirst("^rabbit_(.+)_queue$", "$1"))
            .withDefault("classic");

    public static final Setting<Integer> QUEUE_SHARDS =
            Setting.integer("queue_shards", 1, 256).withDefault(HALF_THE_CORES);
    public static final Setting<Integer> IO_THREADS =
            Setting.integer("io_threads", 1, 256).withDefault(HALF_THE_CORES);

    private static final Setting<String> CLUSTER_NAME = Setting.text("cluster_name");
    private static final Setting<InetSocketAddress> LISTENER = Setting.of("listeners.tcp", Values::socketAddress);
    private static final Setting<String> NO_LISTENERS = Setting.oneOf(LISTENER.key(), "none");
    private static final Setting<InetSocketAddress> TLS_LISTENER = Setting.of("listeners.ssl", Values::socketAddress);
    private static final Setting<String> NO_TLS_LISTENERS = Setting.oneOf(TLS_LISTENER.key(), "none");
    private static final Setting<Boolean> LOOPBACK_USER = Setting.flag("loopback_users");
    private static final Setting<String> NO_LOOPBACK_USERS = Setting.oneOf(LOOPBACK_USER.key(), "none");
    private static final Setting<Long> MEMORY_ABSOLUTE =
            Setting.size("vm_memory_high_watermark.absolute", 0, Long.MAX_VALUE);
    private static final Setting<BigDecimal> MEMORY_RELATIVE =
            Setting.decimal("vm_memory_high_watermark.relative", 0, 1).withDefault(new BigDecimal("0.4"));
    private static final Setting<Long> DISK_ABSOLUTE = Setting.size("disk_free_limit.absolute", 0, Long.MAX_VALUE);
    private static final Setting<BigDecimal> DISK_RELATIVE = Setting.decimal("disk_free_limit.relative", 0, 1000);

    /** Room for a few journal segments, so that compaction can still run when the alarm goes off. */
    private static final long DEFAULT_DISK_FREE_LIMIT = 256_000_000;

    private NodeSettings() {}

    /** Every setting here that is a single key. */
    public static List<Setting<?>> keys() {
        return List.of(
                DATA_DIR,
                NODE_NAME,
                CLUSTER_NAME,
                HEARTBEAT,
                FRAME_MAX,
                CHANNEL_MAX,
                HANDSHAKE_TIMEOUT,
                MAX_MESSAGE_SIZE,
                CONSUMER_TIMEOUT,
                DEFAULT_VHOST,
                DEFAULT_USER,
                DEFAULT_PASS,
                DEFAULT_QUEUE_TYPE,
                QUEUE_SHARDS,
                IO_THREADS,
                NO_LISTENERS,
                NO_TLS_LISTENERS,
                NO_LOOPBACK_USERS,
                MEMORY_ABSOLUTE,
                MEMORY_RELATIVE,
                DISK_ABSOLUTE,
                DISK_RELATIVE);
    }

    /** Every setting here that is a family of keys, as {@link Settings#members} reads them. */
    public static List<Setting<?>> families() {
        return List.of(LISTENER, TLS_LISTENER, LOOPBACK_USER);
    }

    /** {@code cluster_name}, which defaults to the node's name. */
    public static String clusterName(Settings settings) {
        return settings.find(CLUSTER_NAME).orElseGet(() -> settings.get(NODE_NAME));
    }

    /** The addresses of {@code listeners.tcp.*}; empty for {@code listeners.tcp = none}. */
    public static List<InetSocketAddress> amqpListeners(Settings settings) {
        if (settings.find(NO_LISTENERS).isPresent()) {
            return List.of();
        }
        Collection<InetSocketAddress> given = settings.members(LISTENER).values();
        return given.isEmpty()
                ? List.of(new InetSocketAddress(AMQP_PORT))
                : given.stream().distinct().toList();
    }

    /** The addresses of {@code listeners.ssl.*}, whose TLS is {@link TlsSettings#AMQP}. */
    public static List<InetSocketAddress> amqpTlsListeners(Settings settings) {
        return settings.find(NO_TLS_LISTENERS).isPresent() ? List.of() : settings.list(TLS_LISTENER);
    }

    /** The users who may log in from loopback only. {@code guest} is one unless the settings release it. */
    public static Set<String> loopbackUsers(Settings settings) {
        if (settings.find(NO_LOOPBACK_USERS).isPresent()) {
            return Set.of();
        }
        Map<String, Boolean> confined = new HashMap<>(settings.members(LOOPBACK_USER));
        confined.putIfAbsent(GUEST, true);
        confined.values().removeIf(Boolean.FALSE::equals);
        return Set.copyOf(confined.keySet());
    }

    /** The bytes in use above which publishers are blocked. An absolute limit wins over a relative one. */
    public static long memoryLimit(Settings settings, long physicalMemory) {
        return settings.find(MEMORY_ABSOLUTE).orElseGet(() -> share(settings.get(MEMORY_RELATIVE), physicalMemory));
    }

    /** The free bytes on disk below which publishers are blocked. An absolute limit wins over a relative one. */
    public static long diskFreeLimit(Settings settings, long physicalMemory) {
        return settings.find(DISK_ABSOLUTE)
                .or(() -> settings.find(DISK_RELATIVE).map(factor -> share(factor, physicalMemory)))
                .orElse(DEFAULT_DISK_FREE_LIMIT);
    }

    private static long share(BigDecimal factor, long bytes) {
        return factor.multiply(BigDecimal.valueOf(bytes)).longValue();
    }

    private static int frameMax(int bytes) {
        if (bytes > 0 && bytes < SMALLEST_FRAME_MAX) {
            throw new IllegalArgumentException("AMQP needs at least " + SMALLEST_FRAME_MAX + ", found " + bytes);
        }
        return bytes == 0 ? NO_FRAME_MAX : bytes;
    }
}
