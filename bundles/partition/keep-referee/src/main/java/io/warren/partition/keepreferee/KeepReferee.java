package io.warren.partition.keepreferee;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The side with a named member serves. */
@Component(immediate = true)
public final class KeepReferee implements PartitionStrategy {
    private static final String REFEREE = "referee";
    private static final String LEAST = "down_all_if_less_than_nodes";

    @Override
    public String name() {
        return "keep-referee";
    }

    @Override
    public Set<String> settings() {
        return Set.of(REFEREE, LEAST);
    }

    @Override
    public void check(Options options, Group members) {
        String referee = options.required(REFEREE);
        if (!members.has(referee)) {
            throw new IllegalArgumentException(
                    "the referee " + referee + " is not a member; the members are " + members);
        }
        if (least(options) > members.size()) {
            throw new IllegalArgumentException(LEAST + " is more than the " + members.size() + " members");
        }
    }

    @Override
    public Verdict decide(View view, Options options) {
        String referee = options.required(REFEREE);
        if (!view.here().has(referee)) {
            return Verdict.down("the referee, " + referee + ", is not on this side");
        }
        String reason = "the referee, " + referee + ", is on this side";
        return view.counted().here().size() >= least(options)
                ? Verdict.serve(reason)
                : Verdict.down(reason + ", but it has fewer than " + least(options) + " members");
    }

    private static int least(Options options) {
        return options.count(LEAST).orElse(1);
    }
}
