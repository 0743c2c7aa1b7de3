package io.warren.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.status.PartitionEvent;
import org.junit.jupiter.api.Test;

class ChronicleTest {
    @Test
    void itKeepsTheLatestOfEachKindInOrder() {
        Chronicle chronicle = new Chronicle("a@h");
        chronicle.note(Chronicle.Kind.VERDICT, "paused");
        for (int queue = 0; queue <= Chronicle.MOST_KEPT; queue++) {
            chronicle.note(Chronicle.Kind.MERGE, "queue " + queue);
        }
        chronicle.note(Chronicle.Kind.VERDICT, "serves");

        assertThat(chronicle.events())
                .extracting(PartitionEvent::text)
                .hasSize(Chronicle.MOST_KEPT + 2)
                .startsWith("paused", "queue 1")
                .endsWith("queue " + Chronicle.MOST_KEPT, "serves");
    }
}
