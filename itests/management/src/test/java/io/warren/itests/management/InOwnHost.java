package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Http;
import io.warren.itests.harness.SharedBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a virtual host of its own on the shared broker. Its name needs escaping in a path. */
abstract class InOwnHost {
    final Broker broker = SharedBroker.get();
    final Http api = broker.management();
    final String id = UUID.randomUUID().toString().substring(0, 8);
    final String host = "a/b+é-" + id;

    @BeforeEach
    void createHost() {
        api.put(path("/api/vhosts/{v}"), "").ok();
        permit("guest");
    }

    @AfterEach
    void deleteHost() {
        api.delete(path("/api/vhosts/{v}"));
    }

    /** Puts the virtual host in the place of <code>{v}</code>. */
    String path(String template) {
        return template.replace("{v}", Http.path("%s", host));
    }

    void permit(String user) {
        put("/api/permissions/{v}/" + user, "{'configure':'.*','write':'.*','read':'.*'}")
                .ok();
    }

    JsonNode get(String template) {
        return api.get(path(template)).ok().json();
    }

    int status(String template) {
        return api.get(path(template)).status();
    }

    Http.Response put(String template, String body) {
        return api.put(path(template), body.replace('\'', '"'));
    }

    Http.Response post(String template, String body) {
        return api.post(path(template), body.replace('\'', '"'));
    }

    int delete(String template) {
        return api.delete(path(template)).status();
    }

    boolean publish(String queue, String payload) {
        String message = "{'routing_key':'%s','properties':{},'payload':'%s','payload_encoding':'string'}";
        return post("/api/exchanges/{v}/amq.default/publish", message.formatted(queue, payload))
                .ok()
                .json()
                .get("routed")
                .asBoolean();
    }

    Connection connect(String user, String password) throws Exception {
        ConnectionFactory factory = broker.connectionFactory();
        factory.setVirtualHost(host);
        factory.setUsername(user);
        factory.setPassword(password);
        return factory.newConnection("client " + id);
    }

    /** Parses JSON that is written with single quotes. */
    static JsonNode json(String text) {
        try {
            return new ObjectMapper().readTree(text.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void assertRefused(Http.Response response, int status, String reason) {
        assertThat(response.status()).as(response.body()).isEqualTo(status);
        assertThat(response.json().get("reason").asText()).contains(reason);
    }
}
