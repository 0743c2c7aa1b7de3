package io.warren.itests.management;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Http;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A virtual host in which everything has {@code secret} in its name, and a request for each route that is aimed at it. */
final class SecretHost {
    private static final Pattern VARIABLE = Pattern.compile("\\{(\\w+)}");

    private static final String DEFINITIONS = """
            {"vhosts": [{"name": "secret-host"}],
             "users": [{"name": "secret-user", "password": "secret-password", "tags": [], "limits": {"max-connections": 9}}],
             "permissions": [
               {"vhost": "secret-host", "user": "secret-user", "configure": ".*", "write": ".*", "read": ".*"},
               {"vhost": "secret-host", "user": "guest", "configure": ".*", "write": ".*", "read": ".*"}],
             "topic_permissions": [
               {"vhost": "secret-host", "user": "secret-user", "exchange": "secret-exchange", "write": "w", "read": "r"}],
             "global_parameters": [{"name": "secret-global", "value": "secret-value"}],
             "parameters": [
               {"vhost": "secret-host", "component": "shovel", "name": "secret-parameter", "value": {"src-uri": "secret-uri"}},
               {"vhost": "secret-host", "component": "vhost-limits", "name": "limits", "value": {"max-connections": 9}},
               {"vhost": "secret-host", "component": "operator_policy", "name": "secret-policy",
                "value": {"pattern": "secret", "apply-to": "queues", "definition": {"max-length": 9}}}],
             "policies": [{"vhost": "secret-host", "name": "secret-policy", "pattern": "secret", "definition": {"max-length": 8}}],
             "exchanges": [
               {"vhost": "secret-host", "name": "secret-source", "type": "topic"},
               {"vhost": "secret-host", "name": "secret-exchange", "type": "topic"}],
             "queues": [
               {"vhost": "secret-host", "name": "secret-queue"},
               {"vhost": "secret-host", "name": "secret-quorum", "durable": true, "arguments": {"x-queue-type": "quorum"}}],
             "bindings": [
               {"vhost": "secret-host", "source": "secret-source", "routing_key": "secret-key",
                "destination": "secret-queue", "destination_type": "queue"},
               {"vhost": "secret-host", "source": "secret-source", "routing_key": "secret-key",
                "destination": "secret-exchange", "destination_type": "exchange"},
               {"vhost": "secret-host", "source": "secret-exchange", "routing_key": "#",
                "destination": "secret-queue", "destination_type": "queue"}]}""";

    /** As warrenctl sends it: the version, one word of ten bytes, and no input. */
    private static final String LIST_USERS = "\1\0\0\0\1\0\0\0\12list_users\0";

    /** Has the fields that any route needs, since each passes over the rest. */
    private static final String ANY_BODY = """
            {"name": "intruded", "value": 1, "tags": "intruded", "type": "topic", "durable": true, "action": "sync",
             "configure": "intruded", "write": "intruded", "read": "intruded", "exchange": "secret-exchange",
             "pattern": "intruded", "definition": {"max-length": 1}, "users": ["secret-user"],
             "node": "%s", "strategy": "all", "vhost_pattern": "", "queue_pattern": "",
             "routing_key": "intruded", "payload": "intruded", "winner": "intruded", "count": 1, "ackmode": "ack_requeue_false"}""";

    private static final String IMPORT = """
            {"policies": [{"vhost": "secret-host", "name": "intruded", "pattern": "", "definition": {"max-length": 1}}]}""";

    private final Broker broker;
    private final Http owner;
    private Connection connection;
    private String connectionName;

    SecretHost(Broker broker) {
        this.broker = broker;
        this.owner = broker.management();
    }

    /** Puts back whatever has been deleted. */
    void furnish() throws Exception {
        owner.post("/api/definitions", DEFINITIONS).ok();
        leave();
        ConnectionFactory factory = broker.connectionFactory();
        factory.setVirtualHost("secret-host");
        factory.setUsername("secret-user");
        factory.setPassword("secret-password");
        connection = factory.newConnection("secret-client");
        Channel channel = connection.createChannel();
        channel.confirmSelect();
        channel.basicConsume(
                channel.queueDeclare().getQueue(), true, "secret-consumer", (tag, message) -> {}, tag -> {});
        channel.basicPublish("", "secret-queue", null, "secret-payload".getBytes(UTF_8));
        channel.waitForConfirmsOrDie(10_000);
        await().pollDelay(Duration.ZERO)
                .until(() -> owner.get("/api/connections").json().size() == 1);
        connectionName = owner.get("/api/connections").json().at("/0/name").asText();
    }

    void leave() {
        if (connection != null) {
            connection.abort();
        }
    }

    /** All that a request could change. */
    List<String> state() {
        return Stream.of(
                        "/api/definitions",
                        "/api/cluster-name",
                        "/api/connections?columns=name",
                        "/api/queues?columns=vhost,name,messages,consumers,message_stats.deliver_get")
                .map(path -> owner.get(path).ok().body())
                .toList();
    }

    /** Calls a route on the secret things. */
    Http.Response call(Http client, String route) {
        return call(client, route, UnaryOperator.identity());
    }

    /** Calls a route on things that do not exist, and gives the answer as if it had been about the secret ones. */
    Http.Response callOnAbsent(Http client, String route) {
        String port = ":" + broker.port();
        Http.Response answer =
                call(client, route, text -> text.replace("secret", "absent").replace(port, ":absent"));
        return new Http.Response(
                answer.status(),
                answer.headers(),
                answer.body().replace(":absent", port).replace("absent", "secret"));
    }

    private Http.Response call(Http client, String route, UnaryOperator<String> rename) {
        String method = route.split(" ")[0];
        String path = VARIABLE.matcher(route.split(" ")[1].replace("quorum/{vhost}/{queue}", "quorum/{vhost}/{quorum}"))
                .replaceAll(variable -> Http.path("%s", rename.apply(valueOf(variable.group(1)))));
        String body = path.equals("/api/ctl")
                ? LIST_USERS
                : rename.apply(path.startsWith("/api/definitions") ? IMPORT : ANY_BODY.formatted(broker.nodeName()));
        return client.send(method, path, method.startsWith("P") || path.endsWith("/replicas/delete") ? body : null);
    }

    private String valueOf(String variable) {
        return switch (variable) {
            case "vhost" -> "secret-host";
            case "connection" -> connectionName;
            case "channel" -> connectionName + " (1)";
            case "component" -> "shovel";
            case "limit" -> "max-connections";
            case "node" -> broker.nodeName();
            case "port" -> "" + broker.port();
            case "protocol" -> "amqp";
            case "within" -> "1";
            case "unit" -> "days";
            default -> "secret-" + variable;
        };
    }
}
