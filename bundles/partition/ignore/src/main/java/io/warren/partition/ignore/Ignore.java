package io.warren.partition.ignore;

import io.warren.spi.partition.Group;
import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Every side serves, until an operator names the winner. */
@Component(immediate = true)
public final class Ignore implements PartitionStrategy {
    @Override
    public String name() {
        return "ignore";
    }

    @Override
    public Verdict decide(View view, Options options) {
        return Verdict.serve("every side serves");
    }

    @Override
    public Optional<Group> winner(List<Group> sides, Options options) {
        return Optional.empty();
    }

    @Override
    public boolean keepsAtMostOneSide() {
        return false;
    }
}
