package io.warren.partition.keepoldest;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The side with the oldest member serves. */
@Component(immediate = true)
public final class KeepOldest implements PartitionStrategy {
    private static final String DOWN_IF_ALONE = "down_if_alone";

    @Override
    public String name() {
        return "keep-oldest";
    }

    @Override
    public Set<String> settings() {
        return Set.of(DOWN_IF_ALONE, Options.ROLE);
    }

    @Override
    public void check(Options options, Group members) {
        options.holdersOfRole(members);
        downIfAlone(options);
    }

    @Override
    public Verdict decide(View view, Options options) {
        View holders = view.withRole(options.role());
        Verdict verdict = judge(holders.counted(), downIfAlone(options));
        if (verdict.kind() == Verdict.Kind.SERVE
                && judge(holders.atWorst(), downIfAlone(options)).kind() != Verdict.Kind.SERVE) {
            return Verdict.down(
                    verdict.reason() + ", but members that are joining or leaving may let another side win");
        }
        return verdict;
    }

    @Override
    public boolean shrinks() {
        return true;
    }

    private static Verdict judge(View view, boolean downIfAlone) {
        if (view.here().isEmpty()) {
            return Verdict.down("no member of this side counts");
        }
        String name = view.all().oldest().orElseThrow().name();
        String oldest = "the oldest member, " + name + ",";
        if (view.here().has(name)) {
            return downIfAlone && isAlone(view.here(), view.away())
                    ? Verdict.down(oldest + " is alone")
                    : Verdict.serve(oldest + " is on this side");
        }
        return downIfAlone && isAlone(view.away(), view.here())
                ? Verdict.serve(oldest + " is the only one away")
                : Verdict.down(oldest + " is not on this side");
    }

    /** One against one, the oldest stays. */
    private static boolean isAlone(Group side, Group others) {
        return side.size() == 1 && others.size() >= 2;
    }

    private static boolean downIfAlone(Options options) {
        return options.flag(DOWN_IF_ALONE, true);
    }
}
