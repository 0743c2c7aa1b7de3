package io.warren.itests.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.FreePorts;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecuredMetricsIT {
    @Test
    void metricsAreServedOverTls(@TempDir Path folder) throws Exception {
        Holder root = Holder.root("CN=root");
        Holder server = root.server("EC");
        int port = FreePorts.next();
        try (Broker broker = BrokerKind.WARREN
                .builder()
                .set("prometheus.ssl.ip", Broker.HOST)
                .set("prometheus.ssl.port", port)
                .set("prometheus.ssl.certfile", Files.writeString(folder.resolve("cert.pem"), server.certificatePem()))
                .set("prometheus.ssl.keyfile", Files.writeString(folder.resolve("key.pem"), server.keyPem()))
                .start()) {
            HttpClient client = HttpClient.newBuilder()
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .sslContext(root.trustedBy(null))
                    .build();
            HttpRequest scrape = HttpRequest.newBuilder(URI.create("https://" + Broker.HOST + ":" + port + "/metrics"))
                    .timeout(Duration.ofSeconds(30))
                    .build();

            assertThat(client.send(scrape, BodyHandlers.ofString()).body()).contains("rabbitmq_identity_info{");
            assertThat(broker.management().get("/api/overview").json().findValuesAsText("protocol"))
                    .contains("http/prometheus", "https/prometheus");
        }
    }
}
