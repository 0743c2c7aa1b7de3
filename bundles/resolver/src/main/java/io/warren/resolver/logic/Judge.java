package io.warren.resolver.logic;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the questions of one moment to a strategy. From its first failure on, {@code pause_minority} answers in its place. */
final class Judge {
    private static final PartitionStrategy STAND_IN = new PartitionStrategy() {
        @Override
        public String name() {
            return "pause_minority";
        }

        @Override
        public Verdict decide(View view, Options options) {
            return view.counted().pauseUnlessMajority();
        }

        @Override
        public boolean actsOnDetection() {
            return true;
        }
    };

    private final Rule rule;
    private final Group members;
    private final Downed downed;
    private PartitionStrategy strategy;
    private @Nullable String fault;

    /** The members are those of one data centre. */
    Judge(Rule rule, Group members, Downed downed) {
        this.rule = rule;
        this.members = members;
        this.downed = downed;
        strategy = rule.strategy().orElse(STAND_IN);
        if (rule.strategy().isEmpty()) {
            standIn("is not installed");
        }
    }

    Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    boolean actsOnDetection() {
        return ask(PartitionStrategy::actsOnDetection);
    }

    boolean shrinks() {
        return ask(PartitionStrategy::shrinks);
    }

    /** Whether it waits for a stable view, and then keeps one side at most. */
    boolean arbitrates() {
        return ask(asked -> asked.keepsAtMostOneSide() && !asked.actsOnDetection());
    }

    /** Whether a side lacks nobody but the downed. */
    boolean isComplete(Group side) {
        return view(side, shrinks()).away().isEmpty();
    }

    Verdict decide(Group side) {
        Verdict verdict = ask(asked -> {
            Verdict given = asked.decide(view(side, asked.shrinks()), rule.options());
            Objects.requireNonNull(given.kind());
            Objects.requireNonNull(given.delay());
            return given;
        });
        String by = fault == null ? rule.name() : STAND_IN.name() + ", standing in for " + rule.name();
        return new Verdict(verdict.kind(), by + ": " + verdict.reason(), verdict.delay());
    }

    Optional<Group> winner(List<Group> sides) {
        return ask(asked -> {
            Optional<Group> winner = asked.winner(sides, rule.options());
            if (winner.isPresent() && !sides.contains(winner.get())) {
                throw new IllegalStateException("its winner is none of the sides");
            }
            return winner;
        });
    }

    private View view(Group side, boolean withoutDowned) {
        Group counted = withoutDowned ? members.only(node -> !downed.names().contains(node.name())) : members;
        return new View(counted.only(node -> side.has(node.name())), counted.only(node -> !side.has(node.name())));
    }

    private <T> T ask(Function<PartitionStrategy, T> question) {
        try {
            return question.apply(strategy);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            standIn("failed with " + e);
            return question.apply(strategy);
        }
    }

    private void standIn(String why) {
        strategy = STAND_IN;
        fault = "the partition strategy " + rule.name() + " " + why + ", so pause_minority stands in";
    }
}
