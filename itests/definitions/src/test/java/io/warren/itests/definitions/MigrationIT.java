package io.warren.itests.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Definitions go from a real RabbitMQ to Warren, and on to another RabbitMQ, which then exports what the first did. */
@Tag("with-rabbitmq")
class MigrationIT {
    private static final List<String> SECTIONS = List.of(
            "users",
            "vhosts",
            "permissions",
            "topic_permissions",
            "parameters",
            "policies",
            "exchanges",
            "queues",
            "bindings");

    @Test
    void definitionsMoveBothWays(@TempDir Path folder) throws Exception {
        Path byCommand = folder.resolve("exported.json");
        JsonNode byHttp;
        try (Broker rabbit = BrokerKind.RABBITMQ
                .builder()
                .withHttp()
                .set("load_definitions", Shop.FILE)
                .start()) {
            Shop.assertOpen(rabbit);
            byHttp = Shop.admin(rabbit).get("/api/definitions").ok().json();
            assertThat(rabbit.ctl("export_definitions", byCommand.toString()).exitCode())
                    .isZero();
        }
        try (Broker warren = BrokerKind.WARREN.builder().start()) {
            warren.management().post("/api/definitions", byHttp).ok();
            Shop.assertOpen(warren);
        }

        Path fromWarren = folder.resolve("warren.json");
        try (Broker warren =
                BrokerKind.WARREN.builder().set("load_definitions", byCommand).start()) {
            Shop.assertOpen(warren);
            Files.writeString(
                    fromWarren, Shop.admin(warren).get("/api/definitions").ok().body());
        }
        try (Broker rabbit = BrokerKind.RABBITMQ
                .builder()
                .withHttp()
                .set("load_definitions", fromWarren)
                .start()) {
            Shop.assertOpen(rabbit);
            JsonNode again = Shop.admin(rabbit).get("/api/definitions").ok().json();
            for (String section : SECTIONS) {
                assertThat(again.get(section))
                        .as(section)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(byHttp.get(section));
            }
            assertThat(Shop.admin(rabbit)
                            .get("/api/vhosts/shop")
                            .json()
                            .get("description")
                            .asText())
                    .isEqualTo("Bücher");
            assertThat(Shop.admin(rabbit)
                            .get("/api/cluster-name")
                            .json()
                            .get("name")
                            .asText())
                    .isEqualTo("bookshop");
        }
    }
}
