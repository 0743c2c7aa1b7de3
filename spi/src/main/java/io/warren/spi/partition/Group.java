package io.warren.spi.partition;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Some members, oldest first. */
public record Group(List<Node> nodes) {
    /** Ranks by client connections, then by size, then by name. The greatest wins. */
    public static final Comparator<Group> BY_CLIENTS = Comparator.comparingInt(Group::connections)
            .thenComparingInt(Group::size)
            .thenComparing(group -> group.lowestName().orElse(""));

    public Group {
        nodes = nodes.stream().sorted(Node.OLDEST_FIRST).toList();
    }

    public int size() {
        return nodes.size();
    }

    public boolean isEmpty() {
        return nodes.isEmpty();
    }

    public boolean has(String name) {
        return nodes.stream().anyMatch(node -> node.name().equals(name));
    }

    public List<String> names() {
        return nodes.stream().map(Node::name).toList();
    }

    public int connections() {
        return nodes.stream().mapToInt(Node::connections).sum();
    }

    public Optional<Node> oldest() {
        return nodes.stream().findFirst();
    }

    public Optional<String> lowestName() {
        return nodes.stream().map(Node::name).min(Comparator.naturalOrder());
    }

    public Group only(Predicate<Node> wanted) {
        return new Group(nodes.stream().filter(wanted).toList());
    }

    /** Those with the role, or all if none is given. */
    public Group withRole(Optional<String> role) {
        return role.map(wanted -> only(node -> node.roles().contains(wanted))).orElse(this);
    }

    @Override
    public String toString() {
        return String.join(", ", names());
    }
}
