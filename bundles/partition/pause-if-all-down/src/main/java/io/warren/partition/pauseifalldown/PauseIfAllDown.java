package io.warren.partition.pauseifalldown;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** A side pauses if it reaches none of the listed members. */
@Component(immediate = true)
public final class PauseIfAllDown implements PartitionStrategy {
    private static final String NODES = "nodes";
    private static final String RECOVER = "recover";

    @Override
    public String name() {
        return "pause_if_all_down";
    }

    @Override
    public Set<String> settings() {
        return Set.of(NODES, RECOVER);
    }

    @Override
    public void check(Options options, Group members) {
        options.required(NODES);
        if (options.list(NODES).stream().noneMatch(members::has)) {
            throw new IllegalArgumentException("none of the listed nodes is a member; the members are " + members);
        }
        healsByItself(options);
    }

    @Override
    public Verdict decide(View view, Options options) {
        List<String> names = options.list(NODES);
        Group listed = view.all().only(node -> names.contains(node.name()));
        if (listed.isEmpty()) {
            return Verdict.serve("none of the listed nodes is a member");
        }
        Group reached = listed.only(node -> view.here().has(node.name()));
        return reached.isEmpty()
                ? Verdict.pause("this side has none of " + listed)
                : Verdict.serve("this side has " + reached);
    }

    @Override
    public Optional<Group> winner(List<Group> sides, Options options) {
        return healsByItself(options) ? PartitionStrategy.super.winner(sides, options) : Optional.empty();
    }

    @Override
    public boolean keepsAtMostOneSide() {
        return false;
    }

    @Override
    public boolean actsOnDetection() {
        return true;
    }

    private static boolean healsByItself(Options options) {
        String recover = options.text(RECOVER).orElse("ignore");
        return switch (recover) {
            case "autoheal" -> true;
            case "ignore" -> false;
            default ->
                throw new IllegalArgumentException(RECOVER + " must be ignore or autoheal, not '" + recover + "'");
        };
    }
}
