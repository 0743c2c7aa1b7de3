package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers with whom a node served apart, and settles who won when the sides meet. The oldest node that stood apart decides, so that
 * counts of connections that differ from node to node cannot make two winners.
 */
final class Healing {
    private final String self;
    private @Nullable Spell spell;
    private @Nullable Settlement settlement;
    private boolean won;
    private long lastSpellId = Long.MIN_VALUE;
    private long lastNumber;

    // As of the last step.
    private Group present = new Group(List.of());
    private final Map<String, Spell> spells = new LinkedHashMap<>();
    private List<Group> sides = List.of();

    Healing(String self) {
        this.self = self;
    }

    Optional<Spell> spell() {
        return Optional.ofNullable(spell);
    }

    Optional<Settlement> settlement() {
        return Optional.ofNullable(settlement);
    }

    boolean hasWon() {
        return won;
    }

    void standApart(long now, Group side) {
        if (spell == null) {
            lastSpellId = Math.max(now, lastSpellId + 1);
            spell = new Spell(lastSpellId, Set.copyOf(side.names()));
        }
    }

    /** A node that stops serving is no longer a side. */
    void concede() {
        spell = null;
        won = false;
    }

    /** The members on other sides than this node's, among those that it reaches again. */
    Set<String> rivals() {
        Set<String> rivals = new HashSet<>();
        if (sides.size() > 1) {
            sides.stream().filter(side -> !side.has(self)).forEach(side -> rivals.addAll(side.names()));
        }
        return rivals;
    }

    /**
     * Links come back one by one, and the groups that they form meanwhile say nothing about who served with whom. So nothing is settled
     * until the split is whole or has held still.
     */
    void step(Split split, boolean steady, Set<String> missed, Map<String, Report> reports, Judge judge) {
        present = split.side();
        reports.values().forEach(report -> report.settlement.ifPresent(this::learn));
        if (spell != null) {
            Set<String> companions = new HashSet<>(spell.companions());
            companions.removeIf(name -> missed.contains(name) || (steady && !present.has(name)));
            spell = new Spell(spell.id(), companions);
        }
        if (!steady || !present.names().stream().allMatch(name -> name.equals(self) || reports.containsKey(name))) {
            sides = List.of();
            return;
        }
        findSides(reports);
        if (!spells.keySet().stream().findFirst().equals(Optional.of(self))) {
            return;
        }
        if (sides.size() > 1) {
            judge.winner(sides).ifPresent(winner -> settle(winner, "the strategy chose it, with " + strength(winner)));
        } else if (split.isWhole()) {
            settle(sides.get(0), "no other side served apart");
        }
    }

    Heal nameWinner(String node) {
        if (sides.size() < 2) {
            throw new IllegalStateException("there is nothing to heal: no sides that served apart reach each other");
        }
        Group winner = sides.stream()
                .filter(side -> side.has(node))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(node + " is on none of the sides " + describeSides()));
        return settle(winner, "an operator named " + node);
    }

    private String describeSides() {
        return String.join(" / ", sides.stream().map(Group::toString).toList());
    }

    private static String strength(Group side) {
        return side.connections() + " connections on " + side.size() + (side.size() == 1 ? " node" : " nodes");
    }

    private void learn(Settlement heard) {
        Heal heal = heard.heal();
        lastNumber = Math.max(lastNumber, heal.number());
        boolean news = spell != null
                ? heard.ends(self, spell)
                : (settlement == null || settlement.heal().number() < heal.number())
                        && (heal.winners().contains(self) || heal.losers().contains(self));
        if (news) {
            won = spell != null && heal.winners().contains(self);
            settlement = heard;
            spell = null;
        }
    }

    private void findSides(Map<String, Report> reports) {
        spells.clear();
        for (String name : present.names()) {
            Report report = reports.get(name);
            Optional<Spell> theirs = report == null ? Optional.empty() : report.spell;
            (name.equals(self) ? spell() : theirs)
                    .filter(open -> settlement == null || !settlement.ends(name, open))
                    .ifPresent(open -> spells.put(name, open));
        }
        List<Group> found = new ArrayList<>();
        Set<String> placed = new HashSet<>();
        spells.forEach((first, itsSpell) -> {
            if (!placed.contains(first)) {
                Group side = present.only(
                        node -> !placed.contains(node.name()) && wereTogether(first, itsSpell, node.name()));
                placed.addAll(side.names());
                found.add(side);
            }
        });
        sides = found;
    }

    /** One that came to a side late knows the others, though they do not list it. */
    private boolean wereTogether(String first, Spell itsSpell, String other) {
        Spell others = spells.get(other);
        return itsSpell.companions().contains(other)
                || (others != null && others.companions().contains(first));
    }

    private Heal settle(Group winner, String reason) {
        Map<String, Long> ended = new HashMap<>();
        spells.forEach((name, open) -> ended.put(name, open.id()));
        Group losers = present.only(node -> !winner.has(node.name()));
        var heal = new Heal(lastNumber + 1, Set.copyOf(winner.names()), Set.copyOf(losers.names()), reason);
        var decided = new Settlement(heal, ended);
        learn(decided);
        settlement = decided;
        sides = List.of();
        return heal;
    }
}
