package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debian's rabbitmqadmin. */
@Tag("other-clients")
class RabbitmqadminIT extends InOwnHost {
    @Test
    void itDeclaresPublishesGetsAndDeletes() throws IOException {
        declareTopology();
        assertThat(run("publish", "exchange=x", "routing_key=k", "payload=hello", "properties={\"type\":\"t\"}"))
                .contains("Message published")
                .doesNotContain("NOT");
        assertThat(run("list", "queues", "name", "messages", "policy")).contains("q\t1\tp");
        assertThat(run("get", "queue=q", "ackmode=ack_requeue_false")).contains("hello");
        run("purge", "queue", "name=q");
        run("delete", "binding", "source=x", "destination=q", "destination_type=queue", "properties_key=k");
        run("delete", "queue", "name=q");
        run("delete", "exchange", "name=x");
        assertThat(run("list", "bindings")).contains("No items");
        assertThatThrownBy(() -> run("delete", "queue", "name=q")).hasMessageContaining("Not found");
    }

    @Test
    void itExportsAndImports(@TempDir Path folder) throws IOException {
        String file = folder.resolve("definitions.json").toString();
        declareTopology();
        JsonNode before = get("/api/definitions/{v}");
        run("export", file);
        deleteHost();
        createHost();
        run("import", file);
        assertThat(get("/api/definitions/{v}")).isEqualTo(before);
    }

    @Test
    void itManagesUsers() throws IOException {
        run("declare", "user", "name=" + id, "password=secret", "tags=monitoring");
        run("declare", "permission", "vhost=" + host, "user=" + id, "configure=c", "write=w", "read=r");
        assertThat(run("list", "permissions", "user", "configure")).contains(id + "\tc");
        run("delete", "user", "name=" + id);
        assertThat(run("list", "users", "name")).contains("guest").doesNotContain(id);
    }

    @Test
    void itListsEverything() throws Exception {
        try (Connection connection = connect("guest", "guest")) {
            Channel channel = connection.createChannel();
            channel.basicConsume(channel.queueDeclare().getQueue(), true, "the-tag", (tag, delivery) -> {}, tag -> {});
            run("declare", "vhost_limit", "vhost=" + host, "name=max-queues", "value=5");
            assertThat(run("list", "connections")).contains(" -> ");
            assertThat(run("list", "channels")).contains(" (1)");
            assertThat(run("list", "consumers")).contains("the-tag");
            assertThat(run("list", "exchanges")).contains("amq.topic\ttopic");
            assertThat(run("list", "vhosts")).contains(id);
            assertThat(run("list", "vhost_limits")).contains("max-queues");
            assertThat(run("list", "nodes")).contains(broker.nodeName() + "\tdisc");
            assertThat(run("show", "overview")).contains("3.13.7");
        }
    }

    private void declareTopology() throws IOException {
        run("declare", "exchange", "name=x", "type=direct");
        run("declare", "queue", "name=q", "arguments={\"x-max-length\":5}");
        run("declare", "binding", "source=x", "destination=q", "routing_key=k");
        run("declare", "policy", "name=p", "pattern=^q$", "definition={\"message-ttl\":600000}");
    }

    private String run(String... arguments) throws IOException {
        var command = new ProcessBuilder(
                "/usr/bin/python3",
                "/usr/bin/rabbitmqadmin",
                "--format=tsv",
                "--host=" + Broker.HOST,
                "--port=" + broker.managementUri().getPort(),
                "--vhost=" + host);
        command.command().addAll(List.of(arguments));
        return Command.run(command);
    }
}
