package io.warren.resolver.logic;

import java.util.Map;

/** A heal, with the id of each spell that it ends, by node. */
record Settlement(Heal heal, Map<String, Long> spells) {
    boolean ends(String node, Spell spell) {
        Long id = spells.get(node);
        return id != null && id == spell.id();
    }
}
