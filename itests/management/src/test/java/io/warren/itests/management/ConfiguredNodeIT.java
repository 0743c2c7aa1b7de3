package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Http;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A node with a path prefix, a small limit on bodies, and a disk alarm. */
class ConfiguredNodeIT {
    private static Broker broker;
    private static Http api;

    @BeforeAll
    static void start() {
        broker = BrokerKind.WARREN
                .builder()
                .set("management.path_prefix", "/my/broker")
                .set("management.http.max_body_size", 1000)
                .set("disk_free_limit.absolute", "900000GB")
                .start();
        api = broker.management();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void theApiIsOnlyUnderItsPrefix() {
        assertThat(api.get("/my/broker/api/whoami").status()).isEqualTo(200);
        assertThat(api.get("/api/whoami").status()).isEqualTo(404);
    }

    @Test
    void aLargeBodyIsRefusedAfterTheLogin() {
        var body = Map.of("value", "x".repeat(1000));
        InOwnHost.assertRefused(api.put("/my/broker/api/global-parameters/p", body), 413, "1000 bytes");
        assertThat(api.as("guest", "wrong")
                        .put("/my/broker/api/global-parameters/p", body)
                        .status())
                .isEqualTo(401);
    }

    @Test
    void anAlarmFailsTheChecks() {
        await().until(() -> api.get("/my/broker/api/health/checks/alarms").status() == 503);
        assertThat(api.get("/my/broker/api/health/checks/local-alarms").json().findValuesAsText("resource"))
                .containsExactly("disk");
        assertThat(api.get("/my/broker/api/aliveness-test/%2F").status()).isEqualTo(503);
        assertThat(api.get("/my/broker/api/nodes")
                        .json()
                        .at("/0/disk_free_alarm")
                        .asBoolean())
                .isTrue();
    }
}
