package io.warren.resolver;

import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.config.PartitionSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.election.Lease;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What the resolver has of its node.
 *
 * @param failed is told why the node cannot go on
 */
record Surroundings(
        Settings settings, Links links, Cluster cluster, Lease lease, Shelf shelf, Consumer<String> failed) {
    Profile profile() {
        return new Profile(
                links.self().id(), settings.get(PartitionSettings.ROLES), settings.get(PartitionSettings.DATA_CENTRE));
    }

    /** The strategy with the settings that this node's configuration has for it. */
    Choice configured(String name, boolean pinned) {
        Choice choice = new Choice(name, "", pinned, PartitionSettings.given(settings, name));
        return shelf.stock().find(name).map(choice::as).orElse(choice);
    }

    Optional<String> refusal(Choice choice, Roll roll) {
        return shelf.ruleOf(choice).refusal(roll.members());
    }

    /** The best of the candidates that can work for these members, or else the default. */
    Choice byRank(Roll roll, Optional<Choice> incumbent) {
        for (Offer offer : Ranking.candidates(roll.stocks(), incumbent.map(Choice::name))) {
            if (incumbent.isPresent() && incumbent.get().names(offer.name())) {
                return incumbent.get();
            }
            Choice choice = configured(offer.name(), false);
            if (refusal(choice, roll).isEmpty()) {
                return choice;
            }
        }
        return incumbent
                .filter(choice -> choice.names(Choice.DEFAULT))
                .orElseGet(() -> configured(Choice.DEFAULT, false));
    }
}
