package io.warren.partition.keepmajority;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The side with most of the members serves; of two halves, the one with the lowest name. */
@Component(immediate = true)
public final class KeepMajority implements PartitionStrategy {
    @Override
    public String name() {
        return "keep-majority";
    }

    @Override
    public Set<String> settings() {
        return Set.of(Options.ROLE);
    }

    @Override
    public void check(Options options, Group members) {
        options.holdersOfRole(members);
    }

    @Override
    public Verdict decide(View view, Options options) {
        View holders = view.withRole(options.role());
        View counted = holders.counted();
        String has = "this side has " + counted.tally();
        if (!counted.hasMajorityOrTieBreak()) {
            boolean half = !counted.here().isEmpty()
                    && counted.here().size() == counted.away().size();
            return Verdict.down(half ? has + ", but not the lowest name" : has + ", which is no majority");
        }
        if (!holders.atWorst().hasMajorityOrTieBreak()) {
            return Verdict.down(has + ", but members that are joining or leaving may give another side the majority");
        }
        return Verdict.serve(counted.hasMajority() ? has : has + ", and the lowest name");
    }

    @Override
    public boolean shrinks() {
        return true;
    }
}
