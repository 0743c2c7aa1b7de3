package io.warren.partition.pauseminority;

import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import org.osgi.service.component.annotations.Component;

/** A side pauses unless it has more than half of the members. */
@Component(immediate = true)
public final class PauseMinority implements PartitionStrategy {
    @Override
    public String name() {
        return "pause_minority";
    }

    @Override
    public int rank() {
        return Integer.MIN_VALUE;
    }

    @Override
    public Verdict decide(View view, Options options) {
        return view.counted().pauseUnlessMajority();
    }

    @Override
    public boolean actsOnDetection() {
        return true;
    }
}
