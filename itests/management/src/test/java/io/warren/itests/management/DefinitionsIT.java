package io.warren.itests.management;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.warren.itests.harness.Http;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class DefinitionsIT extends InOwnHost {
    private static final String ONE_QUEUE = "{\"queues\":[{\"name\":\"é\",\"durable\":true}]}";

    @Test
    void aVirtualHostIsRestoredFromItsExport() {
        put("/api/queues/{v}/q", "{'durable':true}").ok();
        post("/api/bindings/{v}/e/amq.topic/q/q", "{'routing_key':'#'}").ok();
        put("/api/policies/{v}/p", "{'pattern':'q','definition':{'max-length':1}}")
                .ok();
        JsonNode exported = get("/api/definitions/{v}");
        assertThat(exported.get("bindings")).hasSize(1);

        deleteHost();
        createHost();
        assertThat(api.post(path("/api/definitions/{v}"), exported).status()).isEqualTo(204);
        assertThat(get("/api/definitions/{v}")).isEqualTo(exported);
    }

    @Test
    void mistakesAreAllListedAndNothingChanges() {
        Http.Response refusal = post("/api/definitions/{v}", """
                {'queues': [{'name': 'fine'}],
                 'exchanges': [{'name': 'x', 'type': 'odd'}],
                 'bindings': [{'source': 'amq.topic', 'destination': 'absent', 'destination_type': 'queue'}]}""");
        assertRefused(refusal, 400, "upload:2:");
        assertRefused(refusal, 400, "upload:3:");
        assertThat(get("/api/queues/{v}")).isEmpty();
    }

    @Test
    void aFormUploadIsImported() throws Exception {
        String form = String.join(
                "\r\n",
                "--edge",
                "Content-Disposition: form-data; name=\"other\"; filename=\"file\"",
                "",
                "passed over",
                "--edge",
                "Content-Disposition: form-data; name=\"file\"; filename=\"definitions.json\"",
                "Content-Type: application/json",
                "",
                ONE_QUEUE,
                "--edge--",
                "");
        HttpRequest upload = HttpRequest.newBuilder(broker.managementUri().resolve(path("/api/definitions/{v}")))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(UTF_8)))
                .header("Content-Type", "multipart/form-data; boundary=edge")
                .version(HttpClient.Version.HTTP_1_1)
                .expectContinue(true)
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        assertThat(HttpClient.newHttpClient()
                        .send(upload, HttpResponse.BodyHandlers.ofString())
                        .statusCode())
                .isEqualTo(204);
        assertThat(get("/api/queues/{v}").findValuesAsText("name")).containsExactly("é");
    }
}
