package io.warren.curator;

import io.warren.curator.singleton.Turns;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Singletons' turns in a cluster. A turn ends with the connection to ZooKeeper, well before the session does. */
final class SharedTurns implements Turns {
    private final Node node;
    private final Steward steward;

    SharedTurns(Node node, Steward steward) {
        this.node = node;
        this.steward = steward;
    }

    @Override
    public void offer(Set<String> names) {
        steward.offer(names);
    }

    @Override
    public boolean isDue(String name) {
        return steward.tenure().filter(tenure -> isDue(name, tenure)).isPresent();
    }

    @Override
    public Optional<Turn> take(String name) {
        Tenure tenure = steward.openTenure();
        long connection = tenure.session().connections();
        OptionalLong token = tenure.census()
                .map(census -> tenure.batons().take(name, census))
                .orElseGet(OptionalLong::empty);
        BooleanSupplier current = () -> tenure.session().connections() == connection && isDue(name, tenure);
        return token.isPresent() && current.getAsBoolean()
                ? Optional.of(new Turn(token.getAsLong(), current))
                : Optional.empty();
    }

    @Override
    public void release(String name) {
        steward.openTenure().batons().release(name);
    }

    private boolean isDue(String name, Tenure tenure) {
        return steward.isServing()
                && tenure.census()
                        .flatMap(census -> census.dueToRun(name))
                        .equals(Optional.of(node.self().id()));
    }
}
