package io.warren.itests.partition;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node;
import io.warren.spi.partition.Node.Status;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Members are letters, and A is the oldest. Each change applies to the letters given. */
final class Members {
    private Members() {}

    static List<String> letters(String text) {
        return text.chars()
                .filter(Character::isLetter)
                .mapToObj(Character::toString)
                .toList();
    }

    static Group of(String names) {
        return new Group(letters(names).stream()
                .map(name -> new Node(name, name.charAt(0), Set.of(), "", Status.UP, 0))
                .toList());
    }

    static Group withRole(Group members, String names, String role) {
        return change(
                members,
                names,
                n -> new Node(n.name(), n.joinNumber(), Set.of(role), n.dataCentre(), n.status(), n.connections()));
    }

    static Group inDataCentre(Group members, String names, String centre) {
        return change(
                members,
                names,
                n -> new Node(n.name(), n.joinNumber(), n.roles(), centre, n.status(), n.connections()));
    }

    static Group withStatus(Group members, String names, Status status) {
        return change(
                members,
                names,
                n -> new Node(n.name(), n.joinNumber(), n.roles(), n.dataCentre(), status, n.connections()));
    }

    static Group withClients(Group members, String names, int clients) {
        return change(
                members,
                names,
                n -> new Node(n.name(), n.joinNumber(), n.roles(), n.dataCentre(), n.status(), clients));
    }

    private static Group change(Group members, String names, UnaryOperator<Node> change) {
        return new Group(members.nodes().stream()
                .map(node -> names.contains(node.name()) ? change.apply(node) : node)
                .toList());
    }
}
