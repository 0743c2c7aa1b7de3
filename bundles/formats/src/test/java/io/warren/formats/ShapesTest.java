package io.warren.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.message.FieldTable;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapesTest {
    /** Writes single quotes as double ones. */
    private static JsonObject json(String text) {
        return JsonObject.parse(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @ValueSource(strings = {"['a', 'b']", "'a,b'", "' a , b,'", "['a', '', 'b', 'a']"})
    void tagsComeInEitherForm(String tags) {
        assertThat(Shapes.user("u", json("{'tags': " + tags + "}")).tags()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "{'arguments': []}", "{'arguments': null, 'durable': 'false'}"})
    void aQueueNeedsNoFields(String body) {
        assertThat(Shapes.queue("q", json(body)))
                .isEqualTo(new QueueDefinition("q", false, false, false, FieldTable.EMPTY));
    }

    @Test
    void aRequestIsRefusedAtItsFirstMistake() {
        assertThatThrownBy(() -> Shapes.queue("q", json("{'durable': 1}")))
                .hasMessageEndingWith("'durable' must be true or false (line 1, column 13)");
        assertThatThrownBy(() -> Shapes.permission("/", "u", json("{'configure': ''}")))
                .hasMessageContaining("'write' is missing");
        assertThatThrownBy(() -> Shapes.queue("q", json("{'arguments': {'" + "k".repeat(256) + "': 1}}")))
                .hasMessageContaining("'arguments' has a key that is longer");
        assertThatThrownBy(() -> json("[]")).hasMessageContaining("expected a JSON object");
    }

    @Test
    void aChangeToAUserKeepsItsLimits() {
        User before = new User("u", PasswordHash.of("old"), List.of("a"), Map.of(User.MAX_CHANNELS, 3L));
        User after = Shapes.userChange(json("{'password': 'new', 'tags': ''}")).apply(before);
        assertThat(after.password().matches("new")).isTrue();
        assertThat(after.tags()).isEmpty();
        assertThat(after.limits()).isEqualTo(before.limits());
    }

    @Test
    void aChangeToAVirtualHostKeepsWhatItDoesNotName() {
        VirtualHostDefinition before = new VirtualHostDefinition("v", "old", List.of("a"), "classic", true, Map.of());
        assertThat(Shapes.virtualHostChange(json("{'description': 'new', 'default_queue_type': 'undefined'}"))
                        .apply(before))
                .isEqualTo(before.withMetadata("new", List.of("a"), "classic"));
    }
}
