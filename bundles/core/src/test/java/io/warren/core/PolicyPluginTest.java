package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.definition.Policy;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.spi.policy.PolicyKey;
import io.warren.spi.policy.PolicyPlugin;
import io.warren.spi.policy.PolicySubject;
import io.warren.spi.policy.Precedence;
import io.warren.spi.queue.QueueType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PolicyPluginTest extends BrokerFixture {
    private static final PolicyKey<Long> COPIES = PolicyKey.integer("copies", 1, 5, "How many copies")
            .againstArgument("x-copies", Precedence.LOWER)
            .inOperatorPolicies(Precedence.LOWER);

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final PolicyPlugin plugin = new PolicyPlugin() {
        @Override
        public List<PolicyKey<?>> policyKeys() {
            return List.of(COPIES);
        }

        @Override
        public void changed(PolicySubject subject, FieldTable before, FieldTable after) {
            heard.add(subject.name() + " " + COPIES.in(before).orElse(0L) + ">"
                    + COPIES.in(after).orElse(0L));
        }
    };

    @BeforeEach
    void declareQueues() {
        install();
        client.declareQueue("in.one", QueueType.DEFAULT);
        client.declareQueue("out", QueueType.DEFAULT);
    }

    @Test
    void aPluginHearsOfEachChangeToItsKeysFromOldToNew() {
        put(Policy.Kind.ORDINARY, Map.of("copies", 3));
        put(Policy.Kind.ORDINARY, Map.of("copies", 3, "max-length", 10));
        put(Policy.Kind.OPERATOR, Map.of("copies", 2));
        client.declareQueue("in.two", QueueType.DEFAULT);
        client.call(on -> on.deleteQueue("in.two", false, false));
        node.admin().policies().delete(Policy.Kind.OPERATOR, "/", "p");

        assertThat(heard).containsExactly("in.one 0>3", "in.one 3>2", "in.two 0>2", "in.two 2>0", "in.one 2>3");
    }

    @Test
    void aKeyOutlastsItsPluginAndARestartAndIsFlaggedMeanwhile() throws IOException {
        put(Policy.Kind.ORDINARY, Map.of("copies", 3, "max-length", 1));
        restart(Map.of());
        heard.clear();

        assertThat(node.admin()
                        .policies()
                        .list(Policy.Kind.ORDINARY, "/")
                        .get(0)
                        .inactiveKeys())
                .containsExactly("copies");
        client.publish("", "in.one");
        client.publish("", "in.one");
        assertThat(client.count("in.one")).isOne();

        install();
        assertThat(node.admin()
                        .policies()
                        .list(Policy.Kind.ORDINARY, "/")
                        .get(0)
                        .inactiveKeys())
                .isEmpty();
        assertThat(heard).containsExactly("in.one 0>3");
    }

    @Test
    void aRefusalNamesEveryMistake() {
        assertThatThrownBy(() -> put(Policy.Kind.ORDINARY, Map.of("copies", 9, "overflow", "spill", "colour", "red")))
                .hasMessageContainingAll(
                        "copies: 9 is above 5", "overflow: 'spill' is not one of", "colour is not a policy key");
        assertThat(node.admin().policies().list(Policy.Kind.ORDINARY, null)).isEmpty();
    }

    @Test
    void aClientCannotSlipPastAKeyWithAnArgumentOfAnotherType() {
        QueueDefinition queue =
                new QueueDefinition("in.two", true, false, false, FieldTable.of(Map.of("x-copies", "9999")));

        assertThatThrownBy(() -> client.call(on -> on.declareQueue(queue)))
                .hasMessageContaining("invalid arg 'x-copies'");
    }

    private void install() {
        node.plugins.policyPlugins().add("copies", plugin);
        node.broker.pluginsChanged();
    }

    private void put(Policy.Kind kind, Map<String, ?> definition) {
        node.admin().policies().put(new Policy(kind, "/", "p", "^in\\.", "queues", 0, FieldTable.of(definition)));
    }
}
