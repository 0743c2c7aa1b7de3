package io.warren.mirroring;

import io.warren.api.message.FieldTable;
import io.warren.simulator.World;
import java.util.List;

/** A policy's definition. */
record Policy(FieldTable arguments) {
    static final Policy NONE = new Policy(FieldTable.EMPTY);
    static final Policy ALL = NONE.with("ha-mode", "all");

    static Policy exactly(int copies) {
        return NONE.with("ha-mode", "exactly").with("ha-params", copies);
    }

    static Policy nodes(List<Node> nodes) {
        return NONE.with("ha-mode", "nodes")
                .with("ha-params", nodes.stream().map(Node::toString).toList());
    }

    static Policy any(World world, List<Node> nodes) {
        Policy policy = switch (world.random.nextInt(8)) {
            case 0 -> NONE;
            case 1, 2, 3 -> ALL;
            case 4, 5, 6 ->
                exactly(1 + world.random.nextInt(4))
                        .with("ha-replace-after", world.oneOf(List.of(0, 500, 300_000, "never")));
            default -> {
                Node listed = world.oneOf(nodes);
                yield nodes(nodes.stream()
                        .filter(node -> node == listed || world.oneIn(2))
                        .toList());
            }
        };
        return policy == NONE
                ? NONE
                : policy.with("ha-sync-mode", world.oneIn(3) ? "manual" : "automatic")
                        .with("ha-sync-batch-size", world.oneOf(List.of(1, 5, 4096)))
                        .with("ha-promote-on-shutdown", world.oneIn(2) ? "always" : "when-synced")
                        .with("ha-promote-on-failure", world.oneIn(3) ? "when-synced" : "always");
    }

    Policy with(String key, Object value) {
        return new Policy(arguments.with(key, value));
    }

    Policy manual() {
        return with("ha-sync-mode", "manual");
    }

    boolean promotesAnyMirror() {
        return "always".equals(arguments.get("ha-promote-on-shutdown"))
                && "always".equals(arguments.get("ha-promote-on-failure"));
    }

    boolean isManual() {
        return "manual".equals(arguments.get("ha-sync-mode"));
    }

    /** Whether these are the mirrors that it asks for, with every node running. */
    boolean isMetBy(Node master, List<Node> mirrors, List<Node> nodes) {
        Object params = arguments.get("ha-params");
        if (params instanceof List<?> names) {
            return mirrors.equals(nodes.stream()
                    .filter(node -> node != master && names.contains(node.toString()))
                    .toList());
        }
        int copies = this == NONE ? 1 : params instanceof Integer count ? count : nodes.size();
        return mirrors.size() == Math.min(copies, nodes.size()) - 1;
    }
}
