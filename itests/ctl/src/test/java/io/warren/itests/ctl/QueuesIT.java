package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueuesIT extends CtlTest {
    @Test
    void aPolicyTakesEffectOnAQueueInUse() throws Exception {
        try (Connection connection = broker.connectionFactory().newConnection()) {
            Channel channel = connection.createChannel();
            declareWithOneMessage(channel, "tmp.work", Map.of());
            declareWithOneMessage(channel, unique, Map.of());

            ctl("set_policy", "ttl", "^tmp\\.", "{\"message-ttl\":1000}");
            channel.queuePurge("tmp.work");
            declareWithOneMessage(channel, "tmp.work", Map.of());
            channel.basicPublish("", unique, null, new byte[1]);

            await().until(() -> channel.messageCount("tmp.work") == 0);
            assertThat(channel.messageCount(unique)).isEqualTo(2);
            assertThat(ctl("-s", "list_policies")).containsExactly("/\tttl\t^tmp\\.\tall\t{\"message-ttl\":1000}\t0");
            assertThat(ctl("-s", "list_queues", "name", "policy")).contains("tmp.work\tttl", unique + "\t");
            ctl("clear_policy", "ttl");
            fails(69, "clear_policy", "ttl");
        }
    }

    @Test
    void anOperatorPolicyIsListedApartAndABadPolicyIsRefused() throws Exception {
        ctl("add_vhost", unique);
        ctl(
                "set_operator_policy",
                "-p",
                unique,
                "--apply-to",
                "queues",
                "--priority",
                "2",
                "cap",
                ".",
                "{\"max-length\":9}");

        assertThat(fails(69, "set_policy", "-p", unique, "p", ".", "{\"no-such-key\":1}"))
                .contains("no-such-key");
        fails(69, "set_policy", "-p", unique, "p", ".", "{\"max-length\"");
        assertThat(ctl("-s", "list_operator_policies", "-p", unique))
                .containsExactly(unique + "\tcap\t.\tqueues\t{\"max-length\":9}\t2");
        assertThat(ctl("-s", "list_policies", "-p", unique)).isEmpty();
    }

    @Test
    void aListingHasRabbitmqctlsShapeInEachFormat() throws Exception {
        try (Connection connection = ownHost().newConnection()) {
            Channel channel = connection.createChannel();
            declareWithOneMessage(channel, "q", Map.of("x-max-length", 5));
            channel.queueBind("q", "amq.direct", "k");
        }

        assertThat(ctl("list_queues", "-p", unique))
                .containsExactly(
                        "Timeout: 60.0 seconds ...",
                        "Listing queues for vhost " + unique + " ...",
                        "name\tmessages",
                        "q\t1");
        assertThat(ctl("-p", unique, "-q", "list_queues", "--no-table-headers", "arguments", "name"))
                .containsExactly("[{\"x-max-length\",5}]\tq");
        assertThat(ctl("list_queues", "-p", unique, "--formatter=json"))
                .containsExactly("[", "{\"name\":\"q\",\"messages\":1}", "]");
        assertThat(ctl("list_queues", "-p", unique, "--formatter=csv"))
                .containsExactly("\"name\",\"messages\"", "\"q\",\"1\"");
        assertThat(ctl("-s", "list_bindings", "-p", unique))
                .containsExactly("\texchange\tq\tqueue\tq\t[]", "amq.direct\texchange\tq\tqueue\tk\t[]");
        assertThat(ctl("-s", "list_exchanges", "-p", unique)).contains("\tdirect", "amq.topic\ttopic");
        assertThat(ctl("autocomplete", "--", "purge_queue", "-p", unique, "")).containsExactly("q");

        fails(64, "delete_queue", "-p", unique, "q", "--if-empty");
        ctl("purge_queue", "-p", unique, "q");
        assertThat(ctl("delete_queue", "-p", unique, "q"))
                .endsWith("Queue was successfully deleted with 0 ready messages");
        fails(69, "purge_queue", "-p", unique, "q");
    }

    @Test
    void aNameCannotForgeARowOrDriveTheTerminal() throws Exception {
        try (Connection connection = ownHost().newConnection()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare("q", false, false, false, null);
            channel.basicConsume("q", true, "a\t9\nb\033[2J\233", (tag, delivery) -> {}, tag -> {});

            String spelled = "a\\t9\\nb\\u001b[2J\\u009b";
            assertThat(ctl("-s", "list_consumers", "-p", unique, "consumer_tag", "queue_name"))
                    .containsExactly(spelled + "\tq");
            assertThat(ctl("list_consumers", "-p", unique, "consumer_tag", "--formatter", "json")
                            .get(1))
                    .isEqualToIgnoringCase("{\"consumer_tag\":\"" + spelled + "\"}");
        }
    }

    @Test
    void connectionsAreClosedByPidOrTogether() throws Exception {
        ConnectionFactory factory = ownHost();
        Connection first = factory.newConnection();
        first.createChannel().basicQos(7);
        String pid = ctl("-s", "list_connections", "vhost", "pid").stream()
                .filter(row -> row.startsWith(unique))
                .findFirst()
                .orElseThrow()
                .split("\t")[1];
        Connection second = factory.newConnection();
        assertThat(pid).doesNotContainAnyWhitespaces();
        assertThat(ctl("-s", "list_channels", "connection", "prefetch_count")).contains(pid + "\t7");

        ctl("close_connection", pid, "go away");
        await().until(() -> !first.isOpen());
        assertThat(first.getCloseReason()).hasMessageContaining("go away");
        assertThat(second.isOpen()).isTrue();

        await().until(() -> ctl("-s", "list_connections", "pid").stream().noneMatch(pid::equals));
        assertThat(ctl("close_all_connections", "-p", unique, "bye")).endsWith("Closed 1 connections");
        await().until(() -> !second.isOpen());
    }

    private static void declareWithOneMessage(Channel channel, String queue, Map<String, Object> arguments)
            throws Exception {
        channel.confirmSelect();
        channel.queueDeclare(queue, true, false, false, arguments);
        channel.basicPublish("", queue, null, new byte[1]);
        channel.waitForConfirmsOrDie();
    }
}
