package io.warren.itests.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.FreePorts;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The management API over TLS, on a port that asks for a client certificate. */
class HttpsIT {
    private static Holder root;
    private static Broker broker;
    private static URI parameter;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        root = Holder.root("CN=root");
        Holder server = root.server("EC");
        int port = FreePorts.next();
        parameter = URI.create("https://" + Broker.HOST + ":" + port + "/api/global-parameters/large");
        broker = BrokerKind.WARREN
                .builder()
                .set("management.ssl.ip", Broker.HOST)
                .set("management.ssl.port", port)
                .set("management.ssl.certfile", Files.writeString(folder.resolve("cert.pem"), server.certificatePem()))
                .set("management.ssl.keyfile", Files.writeString(folder.resolve("key.pem"), server.keyPem()))
                .set("management.ssl.cacertfile", Files.writeString(folder.resolve("ca.pem"), root.certificatePem()))
                .set("management.ssl.verify", "verify_peer")
                .set("management.ssl.fail_if_no_peer_cert", true)
                .start();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    @Test
    void largeBodiesGoBothWays() throws Exception {
        HttpClient client = clientOf(root.client("CN=ops"));
        String value = "0123456789".repeat(20_000);
        var body = HttpRequest.BodyPublishers.ofString("{\"value\":\"" + value + "\"}");

        assertThat(send(client, request().PUT(body)).statusCode()).isEqualTo(201);
        assertThat(send(client, request()).body()).contains(value);
        broker.management().get("/api/health/checks/protocol-listener/https").ok();
    }

    @Test
    void healthChecksWarnOfACertificateThatRunsOutTomorrow() throws Exception {
        String check = "/api/health/checks/certificate-expiration/";
        broker.management().get(check + "0/days").ok();
        assertThat(broker.management().get(check + "2/days").status()).isEqualTo(503);

        assertThat(broker.ctl("check_certificate_expiration", "--within", "0").exitCode())
                .isZero();
        assertThat(broker.ctl("check_certificate_expiration").err()).contains("(https) expires at");
    }

    @Test
    void aClientWithoutACertificateIsRefused() {
        assertThatThrownBy(() -> send(clientOf(null), request()))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(HttpTimeoutException.class);
    }

    private static HttpClient clientOf(Holder holder) throws Exception {
        return HttpClient.newBuilder().sslContext(root.trustedBy(holder)).build();
    }

    private static HttpRequest.Builder request() {
        return HttpRequest.newBuilder(parameter)
                .timeout(Duration.ofSeconds(20))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(UTF_8)));
    }

    private static HttpResponse<String> send(HttpClient client, HttpRequest.Builder request) throws Exception {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
