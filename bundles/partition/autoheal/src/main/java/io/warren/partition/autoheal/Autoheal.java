package io.warren.partition.autoheal;

import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import org.osgi.service.component.annotations.Component;

/** Every side serves, and afterwards the one with the most clients wins. */
@Component(immediate = true)
public final class Autoheal implements PartitionStrategy {
    @Override
    public String name() {
        return "autoheal";
    }

    @Override
    public Verdict decide(View view, Options options) {
        return Verdict.serve("every side serves");
    }

    @Override
    public boolean keepsAtMostOneSide() {
        return false;
    }
}
