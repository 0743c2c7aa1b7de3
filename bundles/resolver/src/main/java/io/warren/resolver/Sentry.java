package io.warren.resolver;

import io.warren.resolver.logic.Downed;
import io.warren.resolver.logic.Explanation;
import io.warren.resolver.logic.Resolver;
import io.warren.resolver.logic.Standing;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the logic for one node that has caught up, for as long as it stays in one cluster. Used on the loop's thread. */
final class Sentry {
    /** How long links get to open before their absence is held against anyone. */
    private static final long LINKING_MILLIS = 2000;

    /**
     * What came of a step.
     *
     * @param standing empty until the node is judged
     */
    record Outcome(Optional<Standing> standing, @Nullable String objection) {}

    private final Surroundings node;
    private final Facts facts;
    private final Loop loop;
    private final Narrator narrator;
    private final Choosing choosing;
    private final LeaseErrands errands;
    private final Resolver logic;
    private final long since = Loop.now();
    private boolean judging;

    Sentry(Surroundings node, Facts facts, Loop loop, Chronicle chronicle, Executor installing, Executor leasing) {
        this.node = node;
        this.facts = facts;
        this.loop = loop;
        this.narrator = new Narrator(chronicle);
        this.choosing = new Choosing(node, facts, loop, installing, narrator);
        this.errands = new LeaseErrands(node.lease(), loop, leasing);
        this.logic = new Resolver(node.links().self().name());
    }

    Outcome step(Roll roll) {
        narrator.tell(roll);
        boolean enrolled = enrol(roll);
        Optional<String> awaited = choosing.step(roll);
        if (!judging && roll.own().booted()) {
            // It serves already, as after join_cluster or an update of this bundle.
            judging = roll.hasHeardAll() || loop.hasPassed(since + LINKING_MILLIS);
            if (!judging) {
                return new Outcome(Optional.empty(), null);
            }
        } else if (!judging && (awaited.isPresent() || !enrolled)) {
            return new Outcome(Optional.empty(), awaited.orElse("it has yet to be counted as a member"));
        }
        judging = true;
        Standing standing = judge(roll);
        return new Outcome(
                Optional.of(standing),
                standing.state() == Standing.State.SERVING ? null : "it " + Narrator.stoppage(standing));
    }

    void heal(String winner) {
        logic.heal(winner);
    }

    /** A newcomer that counted before it had its links would make the others pause. */
    private boolean enrol(Roll roll) {
        Profile profile = roll.own().profile();
        if (roll.membership().find(roll.self()).flatMap(facts::profile).equals(Optional.of(profile))) {
            return true;
        }
        if (roll.hasHeardAll() || loop.hasPassed(since + LINKING_MILLIS)) {
            facts.enrol(roll.self(), profile);
        }
        return false;
    }

    private Standing judge(Roll roll) {
        errands.deliver(logic);
        Downed downed = facts.downed();
        Standing standing =
                logic.step(Loop.now(), roll.situation(downed), node.shelf().ruleOf(facts.active()));
        loop.wakeAt(standing.askAgainAt());
        standing.toCommit().ifPresent(facts::recount);
        errands.follow(standing, roll);
        narrator.tell(standing);
        narrator.tellShadow(facts.choice(Facts.SHADOW)
                .filter(shadow -> !standing.away().isEmpty())
                .map(shadow -> shadowsVerdict(shadow, roll, downed, standing))
                .orElse(""));
        return standing;
    }

    private String shadowsVerdict(Choice shadow, Roll roll, Downed downed, Standing standing) {
        return Explanation.explain(node.shelf().ruleOf(shadow), roll.members(), downed, List.of(standing.side()))
                .outcomes()
                .stream()
                .map(outcome -> "under the shadow strategy the side of " + outcome.side() + " would "
                        + switch (outcome.verdict().kind()) {
                            case SERVE -> "serve";
                            case PAUSE -> "pause";
                            case DOWN -> "go down";
                            case LEASE -> "ask for the lease";
                        }
                        + (outcome.afterMillis() == 0 ? "" : " after " + outcome.afterMillis() + " ms") + ": "
                        + outcome.verdict().reason())
                .collect(Collectors.joining("; "));
    }
}
