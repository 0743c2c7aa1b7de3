package io.warren.partition.leasemajority;

import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.time.Duration;
import org.osgi.service.component.annotations.Component;

/** The side that gets a lease serves, and the majority asks first. */
@Component(immediate = true)
public final class LeaseMajority implements PartitionStrategy {
    private static final Duration MINORITY_DELAY = Duration.ofSeconds(2);

    @Override
    public String name() {
        return "lease-majority";
    }

    @Override
    public Verdict decide(View view, Options options) {
        View counted = view.counted();
        return Verdict.lease(
                counted.hasMajorityOrTieBreak() ? Duration.ZERO : MINORITY_DELAY, "this side has " + counted.tally());
    }
}
