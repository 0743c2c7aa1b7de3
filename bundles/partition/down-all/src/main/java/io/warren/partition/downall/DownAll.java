package io.warren.partition.downall;

import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import org.osgi.service.component.annotations.Component;

/** No side serves. */
@Component(immediate = true)
public final class DownAll implements PartitionStrategy {
    @Override
    public String name() {
        return "down-all";
    }

    @Override
    public Verdict decide(View view, Options options) {
        return Verdict.down("no side serves while members are away");
    }
}
