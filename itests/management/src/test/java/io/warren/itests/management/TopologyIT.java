package io.warren.itests.management;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.itests.harness.Http;
import java.net.URI;
import java.net.URLDecoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyIT extends InOwnHost {
    @Test
    void aQueueIsDeclaredShownAndDeleted() {
        String queue = "{'durable':true,'arguments':{'x-max-length':5}}";
        assertThat(put("/api/queues/{v}/q", queue).status()).isEqualTo(201);
        assertThat(put("/api/queues/{v}/q", queue).status()).isEqualTo(204);
        assertRefused(put("/api/queues/{v}/q", "{'durable':false}"), 400, "inequivalent arg 'durable'");
        assertThat(get("/api/queues/{v}/q?columns=name,type,arguments,messages,effective_policy_definition"))
                .isEqualTo(
                        json(
                                "{'name':'q','type':'classic','arguments':{'x-max-length':5},'messages':0,'effective_policy_definition':{}}"));

        publish("q", "one");
        assertRefused(api.delete(path("/api/queues/{v}/q?if-empty=true")), 400, "not empty");
        assertThat(delete("/api/queues/{v}/q/contents")).isEqualTo(204);
        assertThat(delete("/api/queues/{v}/q?if-empty=true")).isEqualTo(204);
        assertThat(delete("/api/queues/{v}/q")).isEqualTo(404);
        assertThat(api.get(path("/api/queues/{v}/q")).json())
                .isEqualTo(json("{'error':'Object Not Found','reason':'Not Found'}"));
    }

    @Test
    void whatIsMissingOrMalformedIsNamed() {
        assertThat(put("/api/queues/nowhere/q", "{}").status()).isEqualTo(404);
        assertThat(status("/api/queues/nowhere")).isEqualTo(404);
        assertRefused(put("/api/queues/{v}/q", "{'durable':"), 400, "line 1");
        assertRefused(put("/api/queues/{v}/q", "{'durable':3}"), 400, "'durable' must be true or false");
        assertRefused(put("/api/exchanges/{v}/x", "{'type':'odd'}"), 400, "odd");
        assertRefused(put("/api/exchanges/{v}/amq.x", "{'type':'direct'}"), 401, "reserved prefix");
        assertRefused(post("/api/bindings/{v}/e/amq.topic/q/absent", "{}"), 404, "no queue 'absent'");
        assertThat(put("/api/queues/{v}/" + "q".repeat(256), "{}").status()).isEqualTo(400);
        assertThat(put("/api/queues/{v}//", "{}").status()).isEqualTo(400);
        assertThat(get("/api/queues/{v}")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{'routing_key':'a.#/b c~*'}", "{'routing_key':'k','arguments':{'n':1}}"})
    void aBindingIsFoundAndDeletedAtItsLocation(String binding) {
        put("/api/queues/{v}/q%2F1", "{}").ok();
        String between = path("/api/bindings/{v}/e/amq.topic/q/q%2F1");
        post(between, "{'routing_key':'k'}").ok();

        Http.Response created = post(between, binding);
        assertThat(created.status()).isEqualTo(201);
        String location = URI.create(between)
                .resolve(created.headers().firstValue("Location").orElseThrow())
                .toString();
        assertThat(URLDecoder.decode(location, UTF_8))
                .endsWith("/" + get(location).get("properties_key").asText());
        assertThat(get(between)).hasSize(2);

        assertThat(delete(location)).isEqualTo(204);
        assertThat(delete(location)).isEqualTo(404);
        assertThat(get("/api/queues/{v}/q%2F1/bindings?columns=source,properties_key"))
                .isEqualTo(
                        json("[{'source':'','properties_key':'q%2F1'},{'source':'amq.topic','properties_key':'k'}]"));
    }

    @Test
    void anExchangeListsItsBindingsBothWays() {
        assertThat(put("/api/exchanges/{v}/x", "{'type':'fanout'}").status()).isEqualTo(201);
        post("/api/bindings/{v}/e/x/e/amq.direct", "{}").ok();
        assertThat(get("/api/exchanges/{v}/x/bindings/source"))
                .hasSize(1)
                .isEqualTo(get("/api/exchanges/{v}/amq.direct/bindings/destination"));
        assertRefused(api.delete(path("/api/exchanges/{v}/x?if-unused=true")), 400, "in use");
        assertThat(get("/api/exchanges/{v}/amq.default").get("name").asText()).isEmpty();
    }

    @Test
    void aPolicyTakesEffectOnAQueueInUse() {
        put("/api/queues/{v}/tmp.q", "{}").ok();
        publish("tmp.q", "one");
        publish("tmp.q", "two");
        assertThat(put("/api/policies/{v}/short", "{'pattern':'^tmp\\\\.','definition':{'max-length':1}}")
                        .status())
                .isEqualTo(201);
        assertThat(get("/api/queues/{v}/tmp.q?columns=policy,messages"))
                .isEqualTo(json("{'policy':'short','messages':1}"));

        put("/api/operator-policies/{v}/ttl", "{'pattern':'','apply-to':'queues','definition':{'message-ttl':50}}")
                .ok();
        publish("tmp.q", "three");
        await().until(() -> get("/api/queues/{v}/tmp.q").get("messages").asInt() == 0);

        assertRefused(put("/api/policies/{v}/bad", "{'pattern':'','definition':{'max-lenth':1}}"), 400, "max-lenth");
        assertThat(get("/api/policies/{v}").findValuesAsText("name")).containsExactly("short");
        assertThat(delete("/api/policies/{v}/short")).isEqualTo(204);
        assertThat(status("/api/policies/{v}/short")).isEqualTo(404);
        assertThat(get("/api/policy-keys").findValuesAsText("name")).contains("message-ttl", "alternate-exchange");
    }
}
