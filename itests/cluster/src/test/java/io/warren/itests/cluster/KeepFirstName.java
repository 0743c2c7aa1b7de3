package io.warren.itests.cluster;

import io.warren.spi.partition.Options;
import io.warren.spi.partition.PartitionStrategy;
import io.warren.spi.partition.Verdict;
import io.warren.spi.partition.View;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A strategy such as a user might write, in a bundle of its own: the side with the first name in the alphabet serves. */
public final class KeepFirstName implements PartitionStrategy, BundleActivator {
    static final String NAME = "keep-first-name";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Verdict decide(View view, Options options) {
        return view.all().lowestName().filter(view.here()::has).isPresent()
                ? Verdict.serve("the first name is here")
                : Verdict.pause("the first name is away");
    }

    @Override
    public boolean actsOnDetection() {
        return true;
    }

    @Override
    public void start(BundleContext context) {
        context.registerService(PartitionStrategy.class, this, null);
    }

    @Override
    public void stop(BundleContext context) {}
}
