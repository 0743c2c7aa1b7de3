package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Policy;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.Settlement;
import io.warren.spi.queue.QueueType;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NothingLostTest extends BrokerFixture {
    @Test
    void publishesAfterARestartInTheSameJvmAreNotTakenForResends() throws IOException {
        client.declareQueue("q", QueueType.DEFAULT);
        client.publish("", "q");
        restart(Map.of());

        assertThat(client.publish("", "q")).isEqualTo(Outcome.ACCEPTED);
        assertThat(client.count("q")).isEqualTo(2);
    }

    @Test
    void aDeadLetterThatItsTargetDivertsIsNotOfferedAgain() {
        declare("last", Map.of());
        declare(
                "full",
                Map.of(
                        "x-max-length",
                        0,
                        "x-overflow",
                        "reject-publish-dlx",
                        "x-dead-letter-exchange",
                        "",
                        "x-dead-letter-routing-key",
                        "last"));
        declare("source", expiringInto("full"));

        client.publish("", "source");

        await().until(() -> node.admin().topology().queue("/", "source").depth().persistent() == 0);
        await().until(() -> client.count("last") > 0);
        assertThat(client.count("last")).isOne();
    }

    @Test
    void refusedDeadLettersStayHiddenThroughARestartAndArriveInOrder() throws IOException {
        declare("target", Map.of());
        setPolicy("target", "queues", Map.of("max-length", 0, "overflow", "reject-publish"));
        declare("source", Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", "target"));
        IntStream.range(0, 3).forEach(i -> client.publish("", "source"));
        node.admin().messages().get("/", "source", 3, Settlement.REJECT);

        restart(Map.of());
        assertThat(client.count("source")).isZero();
        node.admin().policies().delete(Policy.Kind.ORDINARY, "/", "target");

        client.consume("target");
        assertThat(client.awaitDeliveries(3)).containsExactly(0, 1, 2);
    }

    @Test
    void largeDeadLettersThatAreRefusedDoNotKeepTheirTargetFromBeingRead() throws IOException {
        restart(Map.of("vm_memory_high_watermark.absolute", "64MiB"));
        node.admin().node().setMemoryLimit(Long.MAX_VALUE);
        declare("target", Map.of("x-max-length", 1, "x-overflow", "reject-publish"));
        declare("source", expiringInto("target"));
        for (int i = 0; i < 4; i++) {
            node.admin().messages().publish("/", TestClient.message("", "source", i, 14 << 20));
        }

        client.consume("target");

        assertThat(client.awaitDeliveries(4)).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void manySmallTransactionsTogetherAreBounded() throws IOException {
        restart(Map.of("vm_memory_high_watermark.absolute", "32MiB"));
        Message message = TestClient.message("", "nowhere", 0, 1_000_000);

        assertRefused(
                ReplyCode.PRECONDITION_FAILED,
                () -> IntStream.range(0, 10)
                        .forEach(i -> node.connect().run(channel -> {
                            channel.enableTransactions();
                            channel.publish(message, false);
                        })));
    }

    @Test
    void aDefinitionThatCouldNotBeReadBackIsRefusedAndTheNodeStillStarts() throws IOException {
        FieldTable nested = Stream.iterate(FieldTable.EMPTY, inner -> FieldTable.EMPTY.with("in", inner))
                .skip(FieldTable.MAX_DEPTH)
                .findFirst()
                .orElseThrow();

        assertRefused(ReplyCode.SYNTAX_ERROR, () -> declare("deep", Map.of("x-own", nested)));
        assertRefused(ReplyCode.PRECONDITION_FAILED, () -> declare("half a pair \ud83d", Map.of()));
        restart(Map.of());

        assertThat(node.admin().topology().queues(null)).isEmpty();
    }

    @Test
    void waitingDeadLettersOutlastThePolicyThatGaveThemATarget() {
        declare("target", Map.of());
        declare("source", Map.of());
        setPolicy("target", "queues", Map.of("max-length", 0, "overflow", "reject-publish"));
        Map<String, ?> deadLettering = Map.of("dead-letter-exchange", "", "dead-letter-routing-key", "target");
        setPolicy("source", "queues", deadLettering);
        client.publish("", "source");
        node.admin().messages().get("/", "source", 1, Settlement.REJECT);

        setPolicy("source", "queues", Map.of("max-length", 1000));
        await().during(Duration.ofMillis(200))
                .until(() ->
                        node.admin().topology().queue("/", "source").depth().persistent() == 1);
        setPolicy("target", "queues", Map.of("max-length", 1000));
        setPolicy("source", "queues", deadLettering);

        await().until(() -> client.count("target") == 1);
    }

    @Test
    void aPolicyWrittenForOtherQueueTypesSparesClassicQueuesUnlessItNamesThem() {
        declare("q", Map.of());
        client.publish("", "q");
        Map<String, ?> definition = Map.of("delivery-limit", 2, "max-length", 0);

        setPolicy("q", "queues", definition);
        assertThat(client.count("q")).isOne();

        setPolicy("q", "classic_queues", definition);
        assertThat(client.count("q")).isZero();
    }

    private void setPolicy(String queue, String applyTo, Map<String, ?> definition) {
        node.admin()
                .policies()
                .put(new Policy(
                        Policy.Kind.ORDINARY, "/", queue, "^" + queue + "$", applyTo, 0, FieldTable.of(definition)));
    }

    private static Map<String, ?> expiringInto(String queue) {
        return Map.of("x-message-ttl", 0, "x-dead-letter-exchange", "", "x-dead-letter-routing-key", queue);
    }

    private void declare(String name, Map<String, ?> arguments) {
        node.admin()
                .topology()
                .declareQueue("/", new QueueDefinition(name, true, false, false, FieldTable.of(arguments)));
    }
}
