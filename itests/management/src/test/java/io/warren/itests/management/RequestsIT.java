package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Http;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsIT extends InOwnHost {
    @Test
    void aFailedLoginIsChallengedAndTellsNothing() {
        Http.Response wrong = api.as("guest", "wrong").get("/api/overview");
        assertThat(wrong.status()).isEqualTo(401);
        assertThat(wrong.headers().firstValue("WWW-Authenticate"))
                .get()
                .asString()
                .startsWith("Basic realm=");
        assertThat(wrong.body())
                .isEqualTo(api.as("nobody", "wrong").get("/api/overview").body());
    }

    @ParameterizedTest
    @CsvSource({"GET,/api/overview,200", "GET,/api/queues/,200", "GET,/api/other,404", "POST,/api/overview,405"})
    void answersAreJsonThatNoBrowserReadsAsAPage(String method, String path, int status) {
        Http.Response response = api.send(method, path, null);
        assertThat(response.status()).isEqualTo(status);
        assertThat(response.headers().allValues("Content-Type")).containsExactly("application/json");
        assertThat(response.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
    }

    @ParameterizedTest
    @CsvSource({
        "Origin,http://other.example",
        "Origin,null",
        "Origin,http://127.0.0.1",
        "Sec-Fetch-Site,cross-site",
        "Sec-Fetch-Site,same-site"
    })
    void aPageOfAnotherSiteChangesNothing(String header, String value) {
        var definitions = Map.of("queues", List.of(Map.of("name", "q")));
        assertRefused(
                api.withHeader(header, value).post(path("/api/definitions/{v}"), definitions), 403, "another site");
        assertThat(get("/api/queues/{v}")).isEmpty();
        api.withHeader("Origin", broker.managementUri().toString())
                .post(path("/api/definitions/{v}"), definitions)
                .ok();
    }

    @Test
    void theCreatorOfAVirtualHostCanUseIt() {
        api.put("/api/vhosts/new-" + id, "").ok();
        assertThat(api.put("/api/queues/new-" + id + "/q", "{}").status()).isEqualTo(201);
        api.delete("/api/vhosts/new-" + id).ok();
    }

    @Test
    void aGuardInAnotherSpellingStillGuards() {
        put("/api/queues/{v}/q", "{}").ok();
        publish("q", "kept");

        assertRefused(api.delete(path("/api/queues/{v}/q?if-empty=True")), 400, "not empty");
        assertRefused(api.delete(path("/api/queues/{v}/q?if-empty=1")), 400, "if-empty must be true or false");
    }

    @Test
    void aBodyOfCountlessTinyValuesIsRefused() {
        assertRefused(
                put("/api/queues/{v}/q", "{'a':[" + "{},".repeat(30_000) + "{}]}"), 400, "more than 20000 values");
    }

    @Test
    void healthChecksPassOrSayWhatIsMissing() {
        assertThat(get("/api/health/checks/port-listener/" + broker.port())
                        .get("port")
                        .asInt())
                .isEqualTo(broker.port());
        assertThat(get("/api/health/checks/protocol-listener/AMQP091"))
                .isEqualTo(json("{'status':'ok','protocol':'amqp'}"));
        assertRefused(api.get("/api/health/checks/port-listener/1"), 503, "No active listener");
        assertRefused(api.get("/api/health/checks/protocol-listener/mqtt"), 503, "No active listener");
        assertThat(get("/api/aliveness-test/{v}")).isEqualTo(json("{'status':'ok'}"));
        assertThat(get("/api/queues/{v}")).isEmpty();
    }
}
