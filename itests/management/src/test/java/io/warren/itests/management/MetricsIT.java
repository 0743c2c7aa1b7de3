package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Http;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MetricsIT {
    private static final String SAMPLE = "[a-z_]+(\\{([a-z_]+=\"([^\"\\\\]|\\\\[\\\\\"n])*\",?)+})? \\d+";
    private static final String AMQP = "{protocol=\"amqp091\"}";
    private static final String ODD_NAME = "a\"} 1\\ü";

    private static Broker broker;
    private static Connection connection;

    /** Of five messages that reach a queue, one is acknowledged, one is held and three stay ready. Two more find no route. */
    @BeforeAll
    static void makeTraffic() throws Exception {
        broker = BrokerKind.WARREN.builder().start();
        connection = broker.connectionFactory().newConnection();
        Channel channel = connection.createChannel();
        channel.queueDeclare("q", true, false, false, null);
        channel.queueDeclare(ODD_NAME, true, false, false, null);
        channel.confirmSelect();
        for (int i = 0; i < 5; i++) {
            channel.basicPublish("", "q", null, new byte[10]);
        }
        channel.basicPublish("", "nowhere", null, new byte[0]);
        channel.basicPublish("", "nowhere", true, null, new byte[0]);
        channel.waitForConfirmsOrDie();
        channel.basicAck(channel.basicGet("q", false).getEnvelope().getDeliveryTag(), false);
        channel.basicQos(1);
        channel.basicConsume("q", false, (tag, delivery) -> {}, tag -> {});
        broker.management().put("/api/vhosts/two%0Alines", Map.of()).ok();
        await().until(() -> scrape("/metrics").get("rabbitmq_global_messages_delivered_total" + AMQP) == 2);
    }

    @AfterAll
    static void stop() {
        connection.abort();
        broker.close();
    }

    /** The samples by name and labels. Each must be well formed, have its type declared, and come once. */
    private static Map<String, Long> scrape(String path) {
        Http.Response response = broker.metrics().get(path).ok();
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/plain; version=0.0.4");
        List<String> lines = response.body().lines().toList();
        assertThat(lines.stream().filter(line -> line.startsWith("# TYPE"))).doesNotHaveDuplicates();
        return lines.stream()
                .filter(line -> !line.startsWith("#"))
                .peek(line -> assertThat(line).matches(SAMPLE))
                .peek(line -> assertThat(response.body()).contains("# TYPE " + line.split("[{ ]")[0] + " "))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Long.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }

    @Test
    void totalsFollowTheTraffic() {
        Map<String, Long> samples = scrape("/metrics");
        assertThat(samples)
                .containsEntry("rabbitmq_queue_messages_ready", 3L)
                .containsEntry("rabbitmq_queue_messages_unacked", 1L)
                .containsEntry("rabbitmq_queue_messages_bytes", 40L)
                .containsEntry("rabbitmq_channel_messages_unacked", 1L)
                .containsEntry("rabbitmq_queues", 2L)
                .containsEntry("rabbitmq_queues_created_total", 2L)
                .containsEntry("rabbitmq_connections", 1L)
                .containsEntry("rabbitmq_connections_opened_total", 1L)
                .containsEntry("rabbitmq_channels", 1L)
                .containsEntry("rabbitmq_alarms_memory_used_watermark", 0L)
                .containsEntry("rabbitmq_global_publishers" + AMQP, 1L)
                .containsEntry("rabbitmq_global_consumers" + AMQP, 1L)
                .containsEntry("rabbitmq_global_messages_received_total" + AMQP, 7L)
                .containsEntry("rabbitmq_global_messages_confirmed_total" + AMQP, 7L)
                .containsEntry("rabbitmq_global_messages_routed_total" + AMQP, 5L)
                .containsEntry("rabbitmq_global_messages_acknowledged_total" + AMQP, 1L)
                .containsEntry("rabbitmq_global_messages_unroutable_dropped_total" + AMQP, 1L)
                .containsEntry("rabbitmq_global_messages_unroutable_returned_total" + AMQP, 1L);
        assertThat(samples.get("rabbitmq_process_resident_memory_bytes"))
                .isBetween(1L, samples.get("rabbitmq_resident_memory_limit_bytes"));
        assertThat(samples.get("rabbitmq_connection_incoming_bytes_total")).isPositive();
        assertThat(samples.keySet())
                .anyMatch(key -> key.startsWith(
                        "rabbitmq_identity_info{rabbitmq_node=\"" + broker.nodeName() + "\",rabbitmq_cluster="));
    }

    @Test
    void eachObjectHasItsOwnSamples() {
        assertThat(scrape("/metrics/per-object"))
                .containsEntry("rabbitmq_queue_messages_ready{vhost=\"/\",queue=\"q\"}", 3L)
                .containsEntry("rabbitmq_queue_messages_published_total{vhost=\"/\",queue=\"q\"}", 5L)
                .containsEntry("rabbitmq_queue_consumers{vhost=\"/\",queue=\"q\"}", 1L)
                .containsEntry("rabbitmq_queue_messages{vhost=\"/\",queue=\"a\\\"} 1\\\\ü\"}", 0L)
                .doesNotContainKey("rabbitmq_queue_messages_ready");
    }

    @Test
    void aDetailedScrapeHasWhatItAsksFor() {
        String families =
                "/metrics/detailed?family=queue_consumer_count&family=queue_metrics&family=ra_metrics&family=exchange_bindings";
        assertThat(scrape(families + "&vhost=%2F&vhost=missing"))
                .containsEntry("rabbitmq_detailed_queue_consumers{vhost=\"/\",queue=\"q\"}", 1L)
                .containsEntry(
                        "rabbitmq_cluster_exchange_bindings{vhost=\"/\",exchange=\"amq.topic\",type=\"topic\"}", 0L)
                .doesNotContainKey("rabbitmq_detailed_queue_messages{vhost=\"/\",queue=\"q\"}");
        assertThat(scrape(families + "&vhost=two%0Alines").keySet())
                .noneMatch(key -> key.contains("vhost=\"/\""))
                .anyMatch(key -> key.contains("vhost=\"two\\nlines\""));
        assertThat(broker.metrics().get("/metrics/other").status()).isEqualTo(404);
    }

    @Test
    void theSettingsCanAskForALoginAnotherPathAndEachObject() {
        try (Broker guarded = BrokerKind.WARREN
                .builder()
                .set("prometheus.authentication.enabled", true)
                .set("prometheus.path", "/m")
                .set("prometheus.return_per_object_metrics", true)
                .start()) {
            guarded.management().put("/api/queues/%2F/q", Map.of()).ok();
            for (String tag : List.of("monitoring", "policymaker", "none")) {
                guarded.management()
                        .put("/api/users/" + tag, Map.of("password", "p", "tags", tag))
                        .ok();
            }
            Http metrics = guarded.metrics();
            assertThat(metrics.as("monitoring", "p").get("/m").ok().body()).contains("queue=\"q\"");
            assertThat(List.of(
                            metrics,
                            metrics.as("monitoring", "wrong"),
                            metrics.as("policymaker", "p"),
                            metrics.as("none", "p")))
                    .extracting(client -> client.get("/m").status())
                    .containsOnly(401);
        }
    }
}
