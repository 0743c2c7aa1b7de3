package io.warren.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.definition.Binding;
import io.warren.api.definition.Policy;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.status.AppliedPolicy;
import io.warren.api.status.Counts;
import io.warren.api.status.Depth;
import io.warren.api.status.Event;
import io.warren.api.status.PolicyInfo;
import io.warren.api.status.QueueInfo;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final FieldTable ARGUMENTS = FieldTable.of(new TreeMap<>(Map.of("x-a", 1, "x-b", 2)));

    private static QueueInfo queue(String trouble, Counts counts) {
        return new QueueInfo(
                "/",
                new QueueDefinition("q", true, false, false, ARGUMENTS),
                "classic",
                "rabbit@a",
                trouble,
                null,
                AppliedPolicy.NONE,
                new Depth(3, 30, 1, 10, 0, 0, 0),
                List.of(),
                counts);
    }

    private static Counts counts(Event... events) {
        long[] totals = new long[Counts.SIZE];
        double[] rates = new double[Counts.SIZE];
        for (Event event : events) {
            totals[event.ordinal()] = 5;
            rates[event.ordinal()] = 1.02;
        }
        return new Counts(totals, rates);
    }

    @Test
    void anIdleQueueLacksWhatItHasNot() {
        assertThat(TopologyFields.QUEUE.view(queue(null, Counts.NONE)))
                .containsEntry("state", "running")
                .containsEntry("messages", 4L)
                .containsEntry("effective_policy_definition", FieldTable.EMPTY)
                .doesNotContainKeys("policy", "reason", "message_stats", "exclusive_consumer_tag");
    }

    @Test
    void anUnavailableQueueSaysWhy() {
        assertThat(TopologyFields.QUEUE.view(queue("its type is gone", Counts.NONE)))
                .containsEntry("state", "down")
                .containsEntry("reason", "its type is gone")
                .doesNotContainKeys("messages", "consumers");
    }

    @Test
    void pathsReachIntoFields() {
        QueueInfo busy = queue(null, counts(Event.DELIVER, Event.GET_NO_ACK));
        Catalog<QueueInfo> chosen = TopologyFields.QUEUE.select(List.of(
                "name",
                "unknown",
                "message_stats.deliver_get_details.rate",
                "arguments.x-b",
                "message_stats.deliver_get",
                "arguments.none"));
        assertThat(Json.text(chosen.views(List.of(busy))))
                .isEqualTo(
                        "[{\"name\":\"q\",\"message_stats\":{\"deliver_get_details\":{\"rate\":2.0},\"deliver_get\":10},\"arguments\":{\"x-b\":2}}]");
        assertThat(TopologyFields.QUEUE.field("message_stats.deliver").of(busy)).isEqualTo(5L);
        assertThat(TopologyFields.QUEUE.field("name.deeper").of(busy)).isNull();
    }

    @Test
    void aFieldIsComputedOnlyWhenAskedFor() {
        Catalog<String> catalog =
                Catalog.<String>empty().with("length", String::length).with("tenth", text -> text.substring(9, 10));
        assertThat(catalog.view("abc").get("length")).isEqualTo(3);
        assertThat(Json.text(catalog.select(List.of("length")).view("abc"))).isEqualTo("{\"length\":3}");
    }

    @Test
    void aPolicyFlagsItsInactiveKeys() {
        Policy policy = new Policy(Policy.Kind.ORDINARY, "/", "p", "", "all", 0, ARGUMENTS);
        assertThat(PolicyFields.POLICY.view(new PolicyInfo(policy, List.of("x-a"))))
                .containsEntry("inactive_keys", List.of("x-a"));
        assertThat(PolicyFields.POLICY.view(new PolicyInfo(policy, List.of()))).doesNotContainKey("inactive_keys");
    }

    @Test
    void aPropertiesKeyTellsBindingsApart() {
        assertThat(key("", FieldTable.EMPTY)).isEqualTo("~");
        assertThat(key("a.*.# ~", FieldTable.EMPTY)).isEqualTo("a.%2A.%23+%7E");
        assertThat(key("k", ARGUMENTS))
                .startsWith("k~")
                .isEqualTo(key("k", ARGUMENTS.with("x-a", 1)))
                .isNotEqualTo(key("k", ARGUMENTS.with("x-a", 2)));
    }

    private static String key(String routingKey, FieldTable arguments) {
        return TopologyFields.propertiesKey(new Binding("x", Binding.Target.QUEUE, "q", routingKey, arguments));
    }
}
