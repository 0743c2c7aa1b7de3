package io.warren.resolver;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A strategy that leaves healing to an operator, and refuses the setting {@code size=0}. */
record TestStrategy(String name, int rank, Function<View, Verdict> rule) implements PartitionStrategy {
    static final TestStrategy DEFAULT = new TestStrategy(
            Choice.DEFAULT, Integer.MIN_VALUE, view -> view.counted().pauseUnlessMajority());
    static final TestStrategy ALL_SERVE = new TestStrategy("all-serve", 0, view -> Verdict.serve("all do"));
    static final TestStrategy ALL_DOWN = new TestStrategy("all-down", 0, view -> Verdict.down("all do"));
    static final TestStrategy BY_LEASE =
            new TestStrategy("by-lease", 0, view -> Verdict.lease(Duration.ZERO, "it asks"));

    @Override
    public Set<String> settings() {
        return Set.of("size");
    }

    @Override
    public void check(Options options, Group members) {
        var unused = options.count("size");
    }

    @Override
    public Verdict decide(View view, Options options) {
        return rule.apply(view);
    }

    @Override
    public Optional<Group> winner(List<Group> sides, Options options) {
        return Optional.empty();
    }

    @Override
    public boolean actsOnDetection() {
        return name.equals(Choice.DEFAULT);
    }
}
