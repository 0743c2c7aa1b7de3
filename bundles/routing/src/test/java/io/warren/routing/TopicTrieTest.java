package io.warren.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.definition.Binding;
import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TopicTrieTest {
    private static final List<String> WORDS = List.of("a", "b", "", "*", "#");

    @Property(seed = "1", tries = 300)
    void routesLikeANaiveMatcherAsBindingsComeAndGo(@ForAll long seed) {
        Random random = new Random(seed);
        TopicTrie<Binding> trie = new TopicTrie<>();
        List<Binding> bound = new ArrayList<>();
        for (int step = 0; step < 60; step++) {
            Binding binding = binding("q" + random.nextInt(2), randomKey(random));
            if (!bound.isEmpty() && random.nextInt(3) == 0) {
                trie.unbind(bound.remove(random.nextInt(bound.size())));
            } else if (!bound.contains(binding)) {
                bound.add(binding);
                trie.bind(binding, binding);
            }
            String key = randomKey(random);
            assertThat(route(trie, key))
                    .as(key)
                    .isEqualTo(Set.copyOf(bound.stream()
                            .filter(each -> matches(words(each.routingKey()), words(key)))
                            .toList()));
        }
    }

    @Test
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPatternOfManyHashesIsMatchedWithoutBacktracking() {
        TopicTrie<Binding> trie = new TopicTrie<>();
        Binding binding = binding("q", "#.a.".repeat(60) + "b");
        trie.bind(binding, binding);

        assertThat(route(trie, "a.".repeat(120) + "c")).isEmpty();
        assertThat(route(trie, "a.".repeat(120) + "b")).containsExactly(binding);
    }

    private static boolean matches(List<String> pattern, List<String> key) {
        if (pattern.isEmpty()) {
            return key.isEmpty();
        }
        String word = pattern.get(0);
        if (word.equals("#")) {
            return matches(rest(pattern), key) || (!key.isEmpty() && matches(pattern, rest(key)));
        }
        return !key.isEmpty() && (word.equals("*") || word.equals(key.get(0))) && matches(rest(pattern), rest(key));
    }

    private static List<String> rest(List<String> words) {
        return words.subList(1, words.size());
    }

    private static List<String> words(String key) {
        return key.isEmpty() ? List.of() : List.of(key.split("\\.", -1));
    }

    private static String randomKey(Random random) {
        return String.join(
                ".",
                random.ints(random.nextInt(5), 0, WORDS.size())
                        .mapToObj(WORDS::get)
                        .toList());
    }

    private static Binding binding(String queue, String pattern) {
        return new Binding("x", Binding.Target.QUEUE, queue, pattern, FieldTable.EMPTY);
    }

    private static Set<Binding> route(TopicTrie<Binding> trie, String key) {
        Set<Binding> found = new HashSet<>();
        trie.route(new Message(Address.of("x", key), MessageProperties.NONE, new byte[0]), key, found::add);
        return found;
    }
}
