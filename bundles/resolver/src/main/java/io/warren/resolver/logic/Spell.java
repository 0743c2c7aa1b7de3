package io.warren.resolver.logic;

import java.util.Set;

/**
 * A stretch of time in which a node may have forked queues. It lasts until a heal.
 *
 * @param id tells it from the node's other spells
 * @param companions the members that have been on its side throughout, with itself
 */
record Spell(long id, Set<String> companions) {}
