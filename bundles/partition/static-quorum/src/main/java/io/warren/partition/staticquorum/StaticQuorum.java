package io.warren.partition.staticquorum;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** A side serves if it has a fixed number of members. */
@Component(immediate = true)
public final class StaticQuorum implements PartitionStrategy {
    private static final String QUORUM_SIZE = "quorum_size";

    @Override
    public String name() {
        return "static-quorum";
    }

    @Override
    public Set<String> settings() {
        return Set.of(QUORUM_SIZE, Options.ROLE);
    }

    @Override
    public void check(Options options, Group members) {
        int quorum = quorum(options);
        int size = options.holdersOfRole(members).size();
        if (quorum > size) {
            throw new IllegalArgumentException(
                    "a quorum of " + quorum + " is more than the " + size + " members that count");
        }
        if (size >= 2 * quorum) {
            throw new IllegalArgumentException("a quorum of " + quorum + " lets two sides of " + size
                    + " members survive; it must be at least " + (size / 2 + 1));
        }
    }

    @Override
    public Verdict decide(View view, Options options) {
        int quorum = quorum(options);
        View holders = view.withRole(options.role());
        View counted = holders.counted();
        int most = counted.here().size() + holders.atWorst().away().size();
        if (most >= 2 * quorum) {
            return Verdict.down(
                    "the cluster has grown to " + most + " members, so two sides could have the quorum of " + quorum);
        }
        String reason = "this side has " + counted.tally() + ", and the quorum is " + quorum;
        return counted.here().size() >= quorum ? Verdict.serve(reason) : Verdict.down(reason);
    }

    private static int quorum(Options options) {
        options.required(QUORUM_SIZE);
        return options.count(QUORUM_SIZE).orElseThrow();
    }
}
