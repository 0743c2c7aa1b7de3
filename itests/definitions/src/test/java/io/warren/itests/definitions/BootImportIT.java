package io.warren.itests.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.AuthenticationFailureException;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootImportIT {
    @TempDir
    Path folder;

    @Test
    void aBlankNodeHasOnlyWhatAFolderOfFilesDefines() throws Exception {
        Files.copy(Shop.FILE, folder.resolve("shop.json"));
        Files.writeString(folder.resolve("policies.json"), """
                \uFEFF{"policies": [
                  {"vhost": "shop", "name": "other", "pattern": "^x", "definition": {"key-of-a-plugin": 1}},
                  {"vhost": "shop", "name": "mirrors", "pattern": "^ha", "definition": {"ha-mode": "all"}}]}
                """);
        try (Broker broker =
                BrokerKind.WARREN.builder().set("load_definitions", folder).start()) {
            Shop.assertOpen(broker);
            assertThatThrownBy(() -> Shop.connect(broker, "guest", "guest"))
                    .isInstanceOf(AuthenticationFailureException.class);
            assertThat(Shop.admin(broker).get("/api/vhosts").ok().json().findValuesAsText("name"))
                    .containsExactly("shop");
            await().untilAsserted(
                            () -> assertThat(broker.log()).containsPattern("policies.json:2:3: .*key-of-a-plugin"));
            assertThat(broker.log())
                    .as("mirroring's keys are known on a single node too")
                    .doesNotContain("policies.json:3:");

            JsonNode before =
                    Shop.admin(broker).get("/api/definitions/shop").ok().json();
            broker.restart();
            assertThat(Shop.admin(broker).get("/api/definitions/shop").ok().json())
                    .isEqualTo(before);
        }
    }

    @Test
    void mistakesStopTheStartAndLeaveTheNodeBlank() throws IOException {
        Path file = Files.writeString(folder.resolve("d.json"), """
                {"vhosts": [{"name": "v"}],
                 "users": [{"name": "ann", "password": "hunter2", "tags": 7}],
                 "permissions": [{"user": "ann", "vhost": "v", "configure": "", "write": "", "read": ""},
                  {"user": "nobody", "vhost": "v", "configure": "", "write": "", "read": ""}],
                 "policies": [{"vhost": "v", "name": "p", "pattern": "(", "definition": {"max-length": 1}}],
                 "queues": [{"vhost": "v", "name": "q", "arguments": {"x-message-ttl": "soon"}}],
                 "bindings": [{"vhost": "v", "source": "lost", "destination": "q", "destination_type": "queue"}]}
                """);
        try (Broker broker = BrokerKind.WARREN
                .builder()
                .set("management.load_definitions", file)
                .build()) {
            assertThatThrownBy(broker::start)
                    .hasMessageContaining("5 mistakes")
                    .message()
                    .containsPattern("d.json:2:\\d+: user 'ann': 'tags'")
                    .containsPattern("d.json:4:3: .*nobody")
                    .containsPattern("d.json:5:15: .*pattern")
                    .containsPattern("d.json:6:13: .*x-message-ttl")
                    .containsPattern("d.json:7:15: .*lost")
                    .doesNotContain("hunter2");

            Files.writeString(file, Files.readString(Shop.FILE));
            broker.start();
            assertThat(Shop.admin(broker).get("/api/vhosts/v").status()).isEqualTo(404);
            assertThat(Shop.admin(broker).get("/api/users/guest").status()).isEqualTo(404);
        }
    }
}
