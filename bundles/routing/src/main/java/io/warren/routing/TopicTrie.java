package io.warren.routing;

import io.warren.api.definition.Binding;
import io.warren.api.message.Message;
import io.warren.spi.routing.Router;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Topic patterns as a tree of words. A key is matched by following all branches at once, a word at a time, so that no pattern
 * can make it backtrack.
 */
final class TopicTrie<D> implements Router<D> {
    private static final String ONE_WORD = "*";
    private static final String ANY_WORDS = "#";

    private static final class Node<D> {
        final Map<String, Node<D>> children = new ConcurrentHashMap<>(2);
        final Destinations<D> destinations = new Destinations<>();
    }

    private final Node<D> root = new Node<>();

    @Override
    public void bind(Binding binding, D destination) {
        Node<D> node = root;
        for (String word : words(binding.routingKey())) {
            node = node.children.computeIfAbsent(word, unused -> new Node<>());
        }
        node.destinations.add(binding, destination);
    }

    @Override
    public void unbind(Binding binding) {
        prune(root, words(binding.routingKey()), 0, binding);
    }

    /** Removes the binding from below {@code node}, and says whether that leaves the node without purpose. */
    private boolean prune(Node<D> node, String[] words, int depth, Binding binding) {
        if (depth == words.length) {
            node.destinations.remove(binding);
        } else if (prune(Objects.requireNonNull(node.children.get(words[depth])), words, depth + 1, binding)) {
            node.children.remove(words[depth]);
        }
        return node.children.isEmpty() && node.destinations.isEmpty();
    }

    @Override
    public void route(Message message, String routingKey, Consumer<D> found) {
        Walk<D> walk = new Walk<>(root);
        for (String word : words(routingKey)) {
            walk.step(word);
        }
        walk.finish(found);
    }

    private static String[] words(String key) {
        return key.isEmpty() ? new String[0] : key.split("\\.", -1);
    }

    /** The nodes that the words so far lead to. */
    private static final class Walk<D> {
        /** Nodes for {@code #}: once reached they take every further word, so they stay. */
        private final Set<Node<D>> staying = new HashSet<>();

        private List<Node<D>> reached = new ArrayList<>();
        private List<Node<D>> previous = new ArrayList<>();

        Walk(Node<D> root) {
            enter(root);
        }

        void step(String word) {
            List<Node<D>> from = reached;
            reached = previous;
            previous = from;
            reached.clear();
            from.addAll(staying);
            boolean literal = !word.equals(ONE_WORD) && !word.equals(ANY_WORDS);
            for (Node<D> node : from) {
                enter(node.children.get(ONE_WORD));
                if (literal) {
                    enter(node.children.get(word));
                }
            }
        }

        private void enter(@Nullable Node<D> node) {
            if (node == null) {
                return;
            }
            reached.add(node);
            Node<D> any = node.children.get(ANY_WORDS);
            while (any != null && staying.add(any)) {
                any = any.children.get(ANY_WORDS);
            }
        }

        void finish(Consumer<D> found) {
            reached.addAll(staying);
            for (Node<D> node : reached) {
                node.destinations.forEach(found);
            }
        }
    }
}
