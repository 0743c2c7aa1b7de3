package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.ReplyCode;
import io.warren.api.admin.Remark;
import io.warren.api.definition.Binding;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.InHost;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.session.Outcome;
import io.warren.spi.queue.QueueType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DefinitionsTest extends BrokerFixture {
    /** Enough for the definitions to be rewritten as a snapshot. */
    private static final int MANY_CHANGES = 1100;

    @Test
    void anOptionalBindingIsMadeIfItsEndsExistAndRemarkedOnIfNot() {
        client.declareQueue("there", QueueType.DEFAULT);
        List<InHost<Binding>> bindings = Stream.of("there", "absent")
                .map(queue ->
                        new InHost<>("/", new Binding("amq.fanout", Binding.Target.QUEUE, queue, "", FieldTable.EMPTY)))
                .toList();

        Definitions file = Definitions.blank();
        file.optionalBindings().addAll(bindings);

        List<Remark> remarks = node.admin().definitions().importAll(file);

        assertThat(remarks).extracting(Remark::subject).containsExactly(bindings.get(1));
        assertThat(node.admin().topology().bindingsFrom("/", "amq.fanout"))
                .containsExactly(bindings.get(0).definition());
    }

    @Test
    void anImportLeavesWhatItDoesNotMention() {
        node.admin().users().update("guest", user -> user.withLimits(Map.of(User.MAX_CONNECTIONS, 5L)));
        User bare = new User("guest", PasswordHash.of("other"), List.of(), Map.of());

        Definitions file = Definitions.blank();
        file.virtualHosts().add(VirtualHostDefinition.named("/"));
        file.users().add(bare);
        node.admin().definitions().importAll(file);

        assertThat(node.admin().users().get("guest").limits()).containsEntry(User.MAX_CONNECTIONS, 5L);
        assertThat(node.admin().hosts().get("/").definition().description()).isEqualTo("Default virtual host");
    }

    @Test
    void changesOnBothSidesOfASnapshotSurviveARestart() throws IOException {
        client.declareExchange("x", "direct", false);
        client.declareQueue("q", QueueType.DEFAULT);
        declareAndCascade("early");
        for (int key = 0; key < MANY_CHANGES; key++) {
            client.bind("x", Binding.Target.QUEUE, "q", "key" + key);
        }
        client.call(on -> on.unbind(new Binding("x", Binding.Target.QUEUE, "q", "key1", FieldTable.EMPTY)));
        declareAndCascade("late");

        restart(Map.of());

        client.run(on -> IntStream.range(0, MANY_CHANGES)
                .forEach(key -> on.publish(TestClient.message("x", "key" + key, key, 4), false)));
        client.awaitOutcomes(MANY_CHANGES);
        assertThat(client.count("q")).isEqualTo(MANY_CHANGES - 1);
        assertCascaded("early");
        assertCascaded("late");
    }

    @Test
    void aCascadeFollowsBindingsThatWereRecovered() throws IOException {
        declareChain("q");
        restart(Map.of());
        client.run(on -> on.checkExchange("q.outer"));

        client.call(on -> on.deleteQueue("q", false, false));
        assertCascaded("q");
        restart(Map.of());
        assertCascaded("q");
    }

    @Test
    void queuesKeepTheirMessagesWhenTheNumberOfShardsChanges() throws IOException {
        List<String> queues =
                IntStream.range(0, 12).mapToObj(number -> "q" + number).toList();
        for (String queue : queues) {
            client.declareQueue(queue, QueueType.DEFAULT);
            client.bind("amq.fanout", Binding.Target.QUEUE, queue, "");
        }
        assertThat(client.publish("amq.fanout", "")).isEqualTo(Outcome.ACCEPTED);

        restart(Map.of("queue_shards", 5));

        assertThat(queues).map(client::count).containsOnly(1L);
    }

    private void declareChain(String queue) {
        client.declareQueue(queue, QueueType.DEFAULT);
        client.declareExchange(queue + ".inner", "fanout", true);
        client.declareExchange(queue + ".outer", "fanout", true);
        client.bind(queue + ".inner", Binding.Target.QUEUE, queue, "");
        client.bind(queue + ".outer", Binding.Target.EXCHANGE, queue + ".inner", "");
    }

    private void declareAndCascade(String queue) {
        declareChain(queue);
        client.call(on -> on.deleteQueue(queue, false, false));
    }

    private void assertCascaded(String queue) {
        assertRefused(ReplyCode.NOT_FOUND, () -> client.count(queue));
        assertRefused(ReplyCode.NOT_FOUND, () -> client.run(on -> on.checkExchange(queue + ".inner")));
        assertRefused(ReplyCode.NOT_FOUND, () -> client.run(on -> on.checkExchange(queue + ".outer")));
    }
}
